// What a work is about, and what has been noted of it.

import { languageOf } from "../../values/vocabularies/languages.ts";
import type { MarcDescription, MarcField } from "./record.ts";

/** Those that a public catalogue shows. Notes of acquisition, ownership and local practice are left over. */
export const NOTE_TAGS = "500 501 504 505 508 511 513 515 518 521 525 530 533 534 538 545 550 580 586".split(" ");
export const SUBJECT_TAGS = "600 610 611 630 647 648 650 651 653 655".split(" ");
const LETTERS = "abcdefghijklmnopqrstuvwy";
const NO_LANGUAGE = new Set(["und", "zxx", "mul"]);

/** Recto cuts a text that is too long for a field into pieces of nearly 2,400 characters. */
function rejoined(pieces: string[]): string[] {
  const texts: string[] = [];
  let run: string[] = [];
  for (const [at, piece] of pieces.entries()) {
    run.push(piece);
    const { length } = [...piece];
    if (length > 2300 && length <= 2400 && at < pieces.length - 1) continue;
    const whole = run.map((one) => (one.includes(" ") ? `${one} ` : one)).join("");
    texts.push(...(Buffer.byteLength(whole) > 9900 ? [whole] : run));
    run = [];
  }
  return texts;
}

function proseIn(fields: MarcField[], { isOwn }: MarcDescription): string[] {
  const texts = fields.map((field) => field.takeAll(LETTERS).join(" "));
  return isOwn ? rejoined(texts) : texts;
}

export function describeNotes(record: MarcDescription): void {
  const { entry, fields, plain, isOwn } = record;
  const abstracts = proseIn(fields("520"), record);
  const languages = fields("041").flatMap((field) => field.with("b"));
  // Only Recto lists them in the order of the abstracts.
  const areTied = languages.length === abstracts.length && (isOwn || abstracts.length === 1);
  if (areTied) for (const field of fields("041")) field.takeAll("b");
  for (const [at, text] of abstracts.entries())
    entry.add("abstract", text, "520", { language: areTied ? languages[at]?.text : undefined });
  for (const text of proseIn(fields(...NOTE_TAGS), record)) {
    const number = isOwn ? /^Number in the series: (.+)/.exec(text)?.[1] : undefined;
    entry.add(number ? "seriesNumber" : "note", number ?? text, "500");
  }
  for (const field of fields("522")) entry.add("coverage", plain(field.take("a")), "522");
  for (const field of fields("536")) {
    const funder = plain(field.take("a")).replace(isOwn ? "" : /^(?:Sponsored|Funded|Supported) by (?:the )?/, "");
    entry.add("funder", funder, "536");
    for (const grant of field.takeAll("bcdefgh"))
      entry.add("grant", plain(grant), "536", { funder: funder || undefined });
  }
}

export function describeLanguages({ entry, fields, fixed, plain, isOwn }: MarcDescription): void {
  // Older records run the codes together: "engfre".
  const listed = fields("041").flatMap((field) =>
    field.takeAll("ad").flatMap((text) => text.match(/[a-z]{2,3}/gi) ?? []),
  );
  const coded = fixed.slice(35, 38);
  if (/^[a-z]{3}$/.test(coded) && !NO_LANGUAGE.has(coded)) entry.add("language", coded, "008");
  for (const code of listed) entry.add("language", code, "041");
  for (const text of fields("546").map((field) => field.takeAll("ab").join(" ")))
    if (isOwn || languageOf(plain(text))) entry.add("language", plain(text), "546");
    else entry.add("note", text, "546");
}

export function describeSubjects({ entry, fields, plain }: MarcDescription): void {
  for (const field of fields(...SUBJECT_TAGS)) {
    // The genre that became the type has been taken.
    if (field.subfields.some(({ isTaken }) => isTaken)) continue;
    const heading = (): string =>
      [field.takeAll("abcdfklnpqt").join(" "), ...field.takeAll("vxyz")].map(plain).filter(Boolean).join(" -- ");
    const subjects = field.tag === "653" ? field.takeAll("a").map(plain) : [heading()];
    for (const subject of subjects) entry.add("subject", subject, field.tag);
  }
}
