// What an engine says of its search, in `info` lines.

/** As far as it was told. */
export interface SearchInfo {
  depth?: number;
  /** In stones, for the mover. */
  value?: number;
  nodes?: number;
  pv?: number[];
}

/** mangala-game adds this to the score of a decided game. */
const DECIDED = 1_000_000;

/** All after the word `string` is free text, and only the first of several lines of play is the engine's choice. */
const fieldsOf = (line: string): string =>
  /^info\s/.test(line) && !/\smultipv (?!1\b)/.test(line) ? line.split(/\sstring\b/)[0].replace(/\s+/g, " ") : "";

function stonesIn(centistones: number): number {
  const isDecided = Math.abs(centistones) > DECIDED / 2;
  return (isDecided ? centistones - Math.sign(centistones) * DECIDED : centistones) / 100;
}

/** The last word on each. */
export function readInfo(lines: string[]): SearchInfo {
  const fields = lines.map(fieldsOf);
  function last<T>(pattern: RegExp, read: (text: string) => T): T | undefined {
    const text = fields.map((line) => pattern.exec(line)?.[1]).findLast(Boolean);
    return text === undefined ? undefined : read(text);
  }
  return {
    depth: last(/ depth (\d{1,4})\b/, Number),
    value: last(/ score cp ([-+]?\d{1,9})\b/, (text) => stonesIn(Number(text))),
    nodes: last(/ nodes (\d{1,15})\b/, Number),
    pv: last(/ pv((?: \d\d?\b)+)/, (text) => text.trim().split(" ").map(Number)),
  };
}

export function infoLine({ depth, value, nodes, pv = [] }: SearchInfo, seconds: number): string {
  const score = value === undefined ? undefined : Math.round(100 * value);
  const fields = { depth, "score cp": score, nodes, time: Math.round(1000 * seconds), pv: pv.join(" ") };
  return ["info", ...Object.entries(fields).filter(([, field]) => field !== undefined).flat()].join(" ");
}
