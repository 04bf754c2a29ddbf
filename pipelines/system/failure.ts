/** Work that was rightly asked for could not be done, or a check failed. Its message is one line for the user. */
export class Failure extends Error {
  override name = "Failure";
}

export const messageOf = (error: unknown): string => error instanceof Error ? error.message : String(error);
