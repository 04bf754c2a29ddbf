// The messages that speak of flags or the protocol. The viewer has neither, so it words each again.
import { oneOf, quote } from "../text.ts";

export const COMMAND_TERMS = {
  pitNumbersSetting: (numbering: string, hasTag: boolean) =>
    `--pit-numbers ${numbering}${hasTag ? ", in place of its PitNumbers tag" : ""}`,
  rulesSetting: (rules: string, hasTag: boolean) => `--rules ${rules}${hasTag ? ", in place of its Rules tag" : ""}`,
  stonesSetting: (stones: number) => `--stones ${stones}`,
  dateSetting: () => "--date-order",
  chooseEncoding: () => "if it is text, name its --encoding",
  chooseColumn: (role: string, column?: number) => `say so with --column ${role}=${column ?? "NAME"}`,
  choosePair: (role: string, first: number, second: number) =>
    `say so with --column ${role}1=${first} --column ${role}2=${second}`,
  chooseHeader: () => "name them there, or with --column Player1=NAME and so on",
  whichNumbering: (numberings: string[]) =>
    `the pits could be numbered as ${oneOf(numberings)}: say which with --pit-numbers or a PitNumbers tag`,
  otherRules: (rules: string, asked: string) => `the game's rules are ${rules}, not ${asked}: use --rules ${rules}`,
  earlierSlip: () => "The slip may be in an earlier move: `games --repair` looks for it",
  noRoom: () => "room not found",
  noRoomCode: () => `a room's code is required in "room"`,
  leftRoom: (isHost: boolean) => `${isHost ? "the host" : "a player"} has left the room`,
  unknownHost: (name: string) => `the host ${quote(name)} is not allowed: start the server with --allow-host`,
};
