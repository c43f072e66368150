/** PostgreSQL refuses NUL and lone surrogates, and PDFs hold both. */
export function storableText(text: string): string {
  return text.replaceAll("\0", "").replace(/\p{Surrogate}/gu, "\uFFFD");
}

/** A copy as the database will give it back: plain JSON, with nothing `undefined` and only storable text. */
export function storable<Data>(data: Data): Data {
  return JSON.parse(
    JSON.stringify(data, (_key, value: unknown) => (typeof value === "string" ? storableText(value) : value)),
  );
}
