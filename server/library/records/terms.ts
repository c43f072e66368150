import { fold, foldWords } from "../../../extraction/values/text.ts";
import type { Database } from "../library.ts";
import { isFindable, isPublished } from "../visibility.ts";
import { type Draft, textsOf } from "./draft.ts";

/** An index entry of PostgreSQL holds about 2,700 bytes. */
const LONGEST_KEY = 300;

export type TermField = "creator" | "subject" | "publisher" | "year" | "title" | "identifier";

/** Letters that have no accent to drop, and would sort after z. */
const LETTERS: Record<string, string> = { ø: "o", ł: "l", đ: "d", ð: "d", þ: "th", æ: "ae", œ: "oe", ß: "ss", ı: "i" };

export function termKey(field: string, text: string): string {
  const folded = field === "identifier" || field === "title" ? fold(text) : foldWords(text);
  return [...folded.replace(/[øłđðþæœßı]/g, (letter) => LETTERS[letter]!)].slice(0, LONGEST_KEY).join("");
}

export const yearOf = (date: string | undefined): string | undefined => /^\d{4}/.exec(date ?? "")?.[0];

export async function writeTerms(db: Database, records: (Draft & { id: string })[]): Promise<void> {
  if (records.length === 0) return;
  const rows = records.filter(isFindable).flatMap((record) =>
    (["creator", "subject", "publisher", "year", "title", "identifier"] satisfies TermField[]).flatMap((field) => {
      const texts =
        field === "year" ? [yearOf(textsOf(record.values, "date")[0]) ?? ""] : textsOf(record.values, field);
      const shared = { recordId: record.id, field, collectionId: record.collectionId, published: isPublished(record) };
      return texts.map((text) => ({ ...shared, key: termKey(field, text), text })).filter(({ key }) => key);
    }),
  );
  await db.$executeRaw`DELETE FROM "Term" WHERE "recordId" = ANY(${records.map(({ id }) => id)})`;
  await db.$executeRaw`
    INSERT INTO "Term" SELECT * FROM jsonb_populate_recordset(NULL::"Term", ${JSON.stringify(rows)}::jsonb) ON CONFLICT DO NOTHING`;
}
