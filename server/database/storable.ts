/** PostgreSQL refuses NUL and lone surrogates, and PDFs hold both. */
export function storableText(text: string): string {
  return text.replaceAll("\0", "").replace(/\p{Surrogate}/gu, "\uFFFD");
}

/** JSON with only storable text. */
export function storableJson(data: unknown): string {
  const json = JSON.stringify(data);
  // Both kinds come out as escapes. Few texts have them, and looking at each text takes several times as long.
  if (!/\\u(?:0000|d[89a-f])/.test(json)) return json;
  return JSON.stringify(data, (_key, value: unknown) => (typeof value === "string" ? storableText(value) : value));
}

/** A copy as the database will give it back: plain JSON, with nothing `undefined` and only storable text. */
export function storable<Data>(data: Data): Data {
  return JSON.parse(storableJson(data));
}
