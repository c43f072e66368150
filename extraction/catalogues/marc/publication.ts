// Where and as what a work came out: its imprint, series, host, degree and type.

import { textsOf } from "../../values/text.ts";
import { workTypeOf } from "../../values/vocabularies/types.ts";
import { addImprintDate } from "../fields/isbd.ts";
import { addIdentifier, isRectoPage } from "../fields/linked.ts";
import { thesisTypeOf } from "../fields/theses.ts";
import type { MarcDescription, MarcField } from "./record.ts";

const NO_PUBLISHER = /^\[?(?:s\. ?n\.?|publisher not identified)\]?$/i;

export function describeImprint({ entry, fields, fixed, plain, isOwn }: MarcDescription): void {
  // The second indicator of a 264 says whether it is of publication, production, distribution, printing or copyright.
  const rank = ({ tag, indicators }: MarcField): number => (tag === "260" ? 0 : "1 0423".indexOf(indicators.charAt(1)));
  const imprints = fields("260", "264").toSorted((a, b) => rank(a) - rank(b));
  const issuing = imprints.find((field) => rank(field) <= 2 && field.peek("b"));
  const publisher = plain(issuing?.take("b"));
  if (issuing && !NO_PUBLISHER.test(publisher)) entry.add("publisher", publisher, `${issuing.tag}$b`);
  const dated = imprints.find((field) => field.peek("c"));
  const coded = /^.{6}[^bnq]((?!0000|9999)\d{4})/.exec(fixed)?.[1];
  addImprintDate(entry, dated?.take("c"), `${dated?.tag ?? "008"}$c`, isOwn ? undefined : coded);

  entry.add("edition", plain(fields("250")[0]?.take("a")), "250");
  const extent = fields("300")[0]?.takeAll("af").join(" ") ?? "";
  const bare = plain(extent).replace(/^1 online resource(?: \((.*)\))?$/s, "$1");
  entry.add("extent", bare, "300");
}

export function describeSeries({ entry, fields, plain }: MarcDescription): void {
  // As it is printed, or else in its authorised form. Any others are left over.
  const [field] = [...fields("490", "440"), ...fields("830")];
  if (!field) return;
  entry.add("series", field.takeAll("anp").map(plain).join(". "), field.tag);
  entry.add("seriesNumber", plain(field.take("v")), field.tag);
  for (const issn of field.takeAll("x")) addIdentifier(entry, issn, field.tag, "issn");
}

/** "Thesis (Ph. D.)--Millbrook University, 1990." */
const DEGREE_NOTE = /^[^()]{3,30}\(([^()]+)\) ?(?:--|[-–—]) ?(.+?)(?:, (\d{4}))?$/;

export function describeDegree({ entry, fields, plain }: MarcDescription): void {
  for (const field of fields("502")) {
    const note = field.take("a");
    const [, degree, institution, year] = DEGREE_NOTE.exec(plain(note)) ?? [];
    if (!degree) entry.add("note", note, "502");
    entry.add("degree", degree ?? plain(field.take("b")), "502");
    const grantor = institution ?? plain(field.take("c"));
    // A heading for it has come first, and may have its id.
    if (!entry.first("institution")?.includes(grantor)) entry.add("institution", grantor, "502");
    entry.add("date", year ?? plain(field.take("d")), "502");
    if (workTypeOf(field.peek("g") ?? "")) entry.add("type", field.take("g"), "502");
  }
}

const TYPES_OF_RECORD: Partial<Record<string, string>> = {
  c: "musical notation",
  d: "musical notation",
  e: "map",
  f: "map",
  g: "moving image",
  i: "sound",
  j: "sound",
  k: "still image",
};

function codedType({ leader, fixed, fields }: MarcDescription): string | undefined {
  // A record that was converted from Dublin Core has no 008, and whatever leader its converter gives to all.
  if (fixed === "" && fields("042").some((field) => field.peek("a") === "dc")) return undefined;
  const [kind = "", level = ""] = leader.slice(6, 8);
  if (kind !== "a" && kind !== "t") return TYPES_OF_RECORD[kind];
  if (level === "s") return "periodical";
  const contents = fixed.slice(24, 28);
  if (contents.includes("m")) return "thesis";
  if (contents.includes("t") || fields("027", "088").length > 0) return "report";
  if (level !== "m" || kind !== "a") return undefined;
  return fixed[29] === "1" ? "conference proceedings" : "book";
}

export function describeType(record: MarcDescription): void {
  const { entry, fields, plain, isOwn } = record;
  const genre = fields("655").find((field) => isOwn || workTypeOf(plain(field.peek("a"))));
  if (genre && !entry.first("type")) entry.add("type", plain(genre.take("a")), "655");
  else if (isOwn) genre?.take("a");
  if (entry.first("type") || isOwn) return;
  const type = fields("502").length > 0 ? thesisTypeOf(entry.first("degree") ?? "") : codedType(record);
  entry.add("type", type, "leader");
}

const PLACES = {
  volume: /\b(?:vol(?:ume)?|v|bd|jg|t)\b\.? ?(\d[\w/-]*|[IVXLC]+\b)/i,
  issue: /\b(?:no|nr|n|iss(?:ue)?|heft)\b\.? ?(\d[\w/-]*)/i,
  pages: /\b(?:pp?|pages?|s)\b\.? ?\[?([a-z]?\d+\]?(?: ?[-–] ?[a-z]?\d+)?)/i,
};
/** Recto's own, in which each part may be any text. */
const OWN_PLACE = /^(?:, vol\. (.+?))?(?:, no\. (.+?))?(?:, pp?\. (.+))?$/;

function describePlaceInHost(field: MarcField, { entry, isOwn }: MarcDescription): void {
  const text = textsOf(field.with("g")).join(", ");
  const own = isOwn ? OWN_PLACE.exec(`, ${text}`) : null;
  // "12:3<45" is volume, issue and first page.
  const coded = /^(\w+)(?::([\w/-]+))?(?:<(\w+))?$/.exec(field.peek("q") ?? "");
  let rest = own ? "" : text;
  for (const [at, name] of (["volume", "issue", "pages"] as const).entries()) {
    const found = isOwn ? own?.[at + 1] : PLACES[name].exec(text)?.[1]?.replace("]", "");
    entry.add(name, found ?? coded?.[at + 1], "773");
    rest = rest.replace(PLACES[name], "");
  }
  if (!/[\p{L}\p{N}]/u.test(rest)) field.takeAll("g");
}

export const linksToRecord = (field: MarcField): boolean => isRectoPage(field.peek("o"));

export function describeHosts(record: MarcDescription): void {
  const { entry, fields, plain } = record;
  const hosts = fields("773").filter((one) => !linksToRecord(one));
  for (const [at, field] of hosts.entries()) {
    const level = field.take("7")?.[3] ?? (field.peek("x") ? "s" : field.peek("z") ? "m" : undefined);
    const isPaper = workTypeOf(entry.first("type") ?? "")?.family === "paper";
    const scheme = level === "s" ? "journal" : level === "m" ? (isPaper ? "meeting" : "book") : undefined;
    entry.add("source", plain(field.take("t") ?? field.take("p") ?? field.take("a")), "773", { scheme });
    if (at > 0) continue;
    describePlaceInHost(field, record);
    const issns = field.peek("o")?.startsWith("ISSN ") ? "xo" : "x";
    for (const issn of field.takeAll(issns)) addIdentifier(entry, issn, "773", "issn");
    for (const isbn of field.takeAll("z")) addIdentifier(entry, isbn, "773", "isbn");
  }
}
