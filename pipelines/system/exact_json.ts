const { rawJSON } = JSON as unknown as { rawJSON(text: string): unknown };

function asJson(_key: string, value: unknown): unknown {
  return typeof value === "bigint" ? rawJSON(`${value}`) : value instanceof Uint8Array ? [...value] : value;
}

/** JSON whose long whole numbers, such as ids, keep all their digits. */
export function exactJson(value: unknown): string {
  return typeof value === "object" || typeof value === "bigint" ? JSON.stringify(value, asJson) : JSON.stringify(value);
}
