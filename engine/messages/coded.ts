// What we have to say of an input is a code with parameters, so that a table can put it into any language.

export interface Message {
  code: string;
  params: unknown[];
  english: string;
}

/** For each code, how to word its parameters. */
type WordingTable = Record<string, (...params: never[]) => string>;

/** Another message may stand in for any text. */
type Given<Params> = { [At in keyof Params]: Params[At] extends string ? string | Message : Params[At] };

const isMessage = (param: unknown): param is Message => typeof param === "object" && param !== null && "code" in param;

function wordedBy(table: WordingTable, code: string, params: unknown[], inner?: WordingTable): string {
  return table[code](...params.map((param) => isMessage(param) ? worded(param, inner) : param) as never[]);
}

/** In English, unless a table is given that has its code. One from another release may not. */
export function worded(said: Message | string, table?: WordingTable): string {
  if (typeof said === "string") return said;
  return table && Object.hasOwn(table, said.code) ? wordedBy(table, said.code, said.params, table) : said.english;
}

/** The function that makes the messages of an English table, and checks their parameters. */
export function messageMaker<Table extends WordingTable>(english: Table) {
  return <Code extends keyof Table & string>(code: Code, ...given: Given<Parameters<Table[Code]>>): Message => {
    const params = given as unknown[];
    return { code, params, english: wordedBy(english, code, params) };
  };
}
