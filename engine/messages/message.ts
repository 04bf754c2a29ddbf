// All the messages, in English.
import { CAUSES } from "./causes.ts";
import { messageMaker } from "./coded.ts";
import { COMMAND_TERMS } from "./command_terms.ts";
import { FAULTS } from "./faults.ts";
import { READINGS } from "./readings.ts";

export const ENGLISH = { ...FAULTS, ...CAUSES, ...READINGS, ...COMMAND_TERMS };

/** A language's table. The compiler refuses one that lacks a code. */
export type Wordings = typeof ENGLISH;

export const message = messageMaker(ENGLISH);
