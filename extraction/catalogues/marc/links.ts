// A record's identifiers, files and related works, and who may have the files.

import { LINKS } from "../../values/fields.ts";
import { joinTexts } from "../../values/text.ts";
import {
  accessIn,
  CLOSED,
  embargoUntil,
  isOnlyAccessTerm,
  OPEN,
  restrictionIn,
  strictest,
} from "../fields/access-statements.ts";
import { accessOf } from "../fields/access.ts";
import { addIdentifier, addRights, isRectoPage, isWebAddress, looksLikeFile, schemeNamed } from "../fields/linked.ts";
import type { StatedAccess } from "../model.ts";
import { linksToRecord } from "./publication.ts";
import type { MarcDescription, MarcField } from "./record.ts";

const SCHEMES_BY_TAG = { "020": "isbn", "022": "issn", "027": "report", "088": "report" } as const;

export function describeIdentifiers({ entry, fields, isOwn }: MarcDescription): void {
  for (const field of fields("024", ...Object.keys(SCHEMES_BY_TAG))) {
    const { tag, indicators } = field;
    const source = field.peek("2")?.toLowerCase();
    const isUnnamed = tag === "024" && !source && (indicators[0] === "8" || indicators[0] === " ");
    const scheme = SCHEMES_BY_TAG[tag as "020"] ?? schemeNamed(source) ?? (isUnnamed && isOwn ? "other" : undefined);
    // A number of some other list, such as a product code, means nothing without its name.
    if (!field.peek("a") || (!scheme && !isUnnamed && source !== "uri")) continue;
    field.take("2");
    for (const text of field.takeAll("a")) addIdentifier(entry, text, tag, scheme);
  }
}

function restrictionOf(field: MarcField): StatedAccess | undefined {
  const end = field.peek("g");
  if (end) return embargoUntil(end);
  const words = joinTexts(field.with("af"));
  if (field.indicators[0] === "0") return accessIn(words) ?? OPEN;
  const stated = words ? restrictionIn(words) : accessIn(field.peek("u") ?? "");
  return field.indicators[0] === "1" && stated?.access !== "embargoed" ? CLOSED : stated;
}

export function describeRights({ entry, fields, plain, isOwn }: MarcDescription): void {
  const stated = fields("506").map(restrictionOf);
  for (const field of fields("506")) {
    field.take("g");
    for (const text of field.takeAll("abcdefu")) if (!isOnlyAccessTerm(plain(text))) entry.add("rights", text, "506");
  }
  for (const field of fields("540")) {
    const text = field.take("a") ?? field.take("f");
    const url = field.take("u");
    // Converters from Dublin Core put every kind of rights here.
    if (!isOwn && text) stated.push(accessOf([{ name: "rights", text }]));
    if (!isOwn && isOnlyAccessTerm(text ?? "")) continue;
    if (isOwn && !url) entry.add("rights", text, "540");
    else addRights(entry, text, url, "540");
  }
  entry.access = strictest(stated);
}

/** What a link leads to that is not the work. */
const ABOUT_THE_WORK = /contents|cover|thumbnail|description|review|sample|abstract|summary|biograph|inhaltsverz/i;

export function describeLocations({ entry, fields, isOwn }: MarcDescription): void {
  for (const field of fields("856")) {
    const label = field.peek("3") ?? field.peek("y");
    const isAside = !isOwn && (field.indicators[1] === "2" || ABOUT_THE_WORK.test(label ?? ""));
    const remarks = field.with("zln3").map(({ text }) => accessIn(text));
    const own = strictest([...remarks, field.take("7") === "1" ? CLOSED : undefined]);
    const access = own?.access === "open" ? undefined : own;
    const isTyped = /^(?!text\/html)\w+\/|^pdf$/i.test(field.peek("q") ?? "");
    for (const location of field.takeAll("u")) {
      if (isOwn && isRectoPage(location)) entry.addresses.push(location);
      else if (isAside) entry.add("relation", [field.take("3y") ?? label, location].filter(Boolean).join(": "), "856");
      else if (isOwn || isTyped || looksLikeFile(location)) {
        const main = isOwn ? field.indicators[1] === "0" : entry.files.length === 0;
        entry.files.push({ location, label, main, access: access && strictest([access, entry.access]) });
        field.take("3y");
        field.take("q");
      } else {
        if (isWebAddress(location)) addIdentifier(entry, location, "856");
        else entry.leave("856$u", location);
        // The files are behind that page.
        if (access) entry.access = strictest([access, entry.access]);
      }
    }
  }
}

const RELATIONS: Record<string, string> = {
  "765": LINKS.translationOf.label,
  "767": LINKS.translationOf.inverse,
  "770": "Has the supplement",
  "772": "Supplement to",
  "773": LINKS.partOf.label,
  "774": LINKS.partOf.inverse,
  "775": "Other edition",
  "776": "Other form",
  "780": LINKS.replaces.label,
  "785": LINKS.replaces.inverse,
  "787": "",
};

export function describeRelations({ entry, fields, plain }: MarcDescription): void {
  for (const field of fields(...Object.keys(RELATIONS))) {
    if ((field.tag === "773" && !linksToRecord(field)) || !field.peek("astno")) continue;
    if (linksToRecord(field)) field.take("w");
    const label = plain(field.take("i")) || RELATIONS[field.tag];
    const text = plain(field.takeAll("abdghnostxz").join(" "));
    entry.add("relation", label ? `${label}: ${text}` : text, field.tag);
  }
}
