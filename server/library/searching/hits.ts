/** A record as Meilisearch gives it back. */
export type Hit = Record<string, unknown> & { id: string; _formatted?: object };

/** Characters for private use, so that no text is taken for markup. */
export const MARKS = { highlightPreTag: "\uE000", highlightPostTag: "\uE001" };

export const markedWords = ({ _formatted = {} }: { _formatted?: object }): string[] =>
  JSON.stringify(_formatted).match(/(?<=\uE000)[^\uE001"\\]+/g) ?? [];

export const unmarked = (text: string): string => text.replace(/[\uE000\uE001]/g, "");
