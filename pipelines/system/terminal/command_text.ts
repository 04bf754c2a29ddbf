// One of our commands, as a shell takes it.
const shellWord = (word: string): string => /^[\w%+,./:=@-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;

/** A flag that is true has no value, and a list is several. */
export function commandText(command: string, flags: Record<string, unknown>, more: string[] = []): string {
  const given = Object.entries(flags).filter(([, value]) => value !== undefined && value !== false);
  const words = given.flatMap(([flag, value]) => value === true ? [`--${flag}`] : [`--${flag}`, value].flat());
  return ["mangala", command, ...words, ...more].map(String).map(shellWord).join(" ");
}
