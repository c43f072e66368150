import type { EntryBuilder } from "../entry.ts";
import { withoutIsbd } from "../fields/isbd.ts";
import { handleKeys, isRectoId } from "../fields/linked.ts";
import { describeLanguages, describeNotes, describeSubjects, NOTE_TAGS, SUBJECT_TAGS } from "./contents.ts";
import { describeIdentifiers, describeLocations, describeRelations, describeRights } from "./links.ts";
import { describeNames } from "./names.ts";
import { describeDegree, describeHosts, describeImprint, describeSeries, describeType } from "./publication.ts";
import { controlOf, type MarcDescription, MarcField, type MarcRecord } from "./record.ts";
import { describeTitles } from "./titles.ts";
import { inMarc21 } from "./unimarc.ts";

/** Later ones build on what earlier ones have found. */
const STEPS = [
  describeTitles,
  describeNames,
  describeImprint,
  describeDegree,
  describeType,
  describeIdentifiers,
  describeSeries,
  describeHosts,
  describeLanguages,
  describeNotes,
  describeSubjects,
  describeRights,
  describeLocations,
  describeRelations,
];

/** A record has room for these in a second script. */
const IN_EVERY_SCRIPT = new Set(["245", "246", "506", "520", ...NOTE_TAGS, ...SUBJECT_TAGS]);
/** What library systems write in 003 until a library gives its own code. */
const DEFAULT_AGENCY = /^(?:OSt|Koha|SIRSI|VRT|CONS)$/i;
const DIRECTION_MARKS = /[\u200E\u200F\u202A-\u202E]/g;

/** An 880 is another field in its original script. It stands for that field, unless that would name someone twice. */
function inOwnScript(field: MarcField, all: MarcField[]): MarcField {
  const subfields = field.subfields.map(({ code, text }) => ({ code, text: text.replace(DIRECTION_MARKS, "") }));
  const [, tag, occurrence] = /(\d{3})\s*-\s*(\d+)/.exec(field.peek("6") ?? "") ?? [];
  if (!tag) return field;
  const hasTwin = Number(occurrence) > 0 && all.some((other) => other.tag === tag);
  return new MarcField(!hasTwin || IN_EVERY_SCRIPT.has(tag) ? tag : `880 (${tag})`, field.indicators, subfields);
}

function identify(entry: EntryBuilder, record: MarcRecord): void {
  const number = controlOf(record, "001")?.trim();
  const agency = controlOf(record, "003")?.trim();
  const entered = /^(?!0{6})\d{6}/.exec(controlOf(record, "008") ?? "")?.[0];
  if (!number) entry.keys.push(...handleKeys(entry));
  else if (isRectoId(number)) entry.keys.push(`recto:${number}`);
  else if (agency && !DEFAULT_AGENCY.test(agency)) entry.keys.push(`marc:(${agency})${number}`);
  // Two catalogues hardly give one long number to records that they entered on the same day.
  else if (entered && number.replace(/^\D*0*/, "").length >= 5) entry.keys.push(`marc:${number} ${entered}`);
  else entry.localId = `marc:${number}`;
}

/** `holdings` are the records of its copies. */
export function describeMarc(entry: EntryBuilder, given: MarcRecord, holdings: MarcRecord[] = []): void {
  const record = inMarc21(given);
  const { leader } = record;
  const all = record.fields.map((field) => (field.tag === "880" ? inOwnScript(field, record.fields) : field));

  const isUnpunctuated = leader[18] === "c" || leader[18] === "n";
  const described: MarcDescription = {
    entry,
    leader,
    fixed: controlOf(record, "008") ?? "",
    isOwn: isRectoId(controlOf(record, "001")) && isUnpunctuated,
    fields: (...tags) => all.filter(({ tag }) => tags.includes(tag)),
    plain: (text = "") => (described.isOwn ? text : withoutIsbd(text)),
  };
  for (const step of STEPS) step(described);
  identify(entry, record);
  // Koha's mark for a record that its public catalogue leaves out.
  if (described.fields("942").some((field) => field.peek("n") === "1")) entry.hidden = "private";
  if (leader[5] === "d") entry.hidden = "withdrawn";

  for (const [tag, text] of record.controls) entry.leave(tag, text);
  for (const field of all) field.leaveRest(entry);
  for (const field of holdings.flatMap(({ fields }) => fields)) field.leaveRest(entry, `holdings ${field.tag}`);
}
