// What a reader has to say is a code with parameters, so that a table can put it into any language.
import { CAUSES } from "./causes.ts";
import { COMMAND_TERMS } from "./command_terms.ts";
import { READINGS } from "./readings.ts";

export const ENGLISH = { ...CAUSES, ...READINGS, ...COMMAND_TERMS };

/** A language's table. The compiler refuses one that lacks a code. */
export type Wordings = typeof ENGLISH;

export interface Message {
  code: keyof Wordings;
  params: unknown[];
}

/** Another message may stand in for any text. */
type Given<Params> = { [At in keyof Params]: Params[At] extends string ? string | Message : Params[At] };

export function message<Code extends keyof Wordings>(
  code: Code,
  ...params: Given<Parameters<Wordings[Code]>>
): Message {
  return { code, params: params as unknown[] };
}

const isMessage = (param: unknown): param is Message => typeof param === "object" && param !== null && "code" in param;

export function worded(said: Message | string, wordings: Wordings = ENGLISH): string {
  if (typeof said === "string") return said;
  const params = said.params.map((param) => isMessage(param) ? worded(param, wordings) : param);
  return (wordings[said.code] as (...params: unknown[]) => string)(...params);
}
