import { splitAt } from "../../../common/non-empty.ts";
import { fold } from "../../values/text.ts";
import { addCredits, type Credit, isGrantor } from "../fields/credits.ts";
import type { StatedName } from "../fields/names.ts";
import type { MarcDescription, MarcField } from "./record.ts";

const SUFFIX = /^(?:Jr|Sr|II|III|IV)\.?,?$/;

function nameIn(field: MarcField, { plain, isOwn }: MarcDescription): StatedName {
  const linked = (authority: RegExp): string | undefined => {
    const found = field.with("01").find(({ text }) => authority.test(text));
    if (found) found.isTaken = true;
    return found?.text.replace(/^\(\w+\)/, "");
  };
  const affiliations = field.takeAll("u").flatMap((text) => plain(text).split("; "));
  const said = { orcid: linked(/orcid/i), ror: linked(/ror\.org|^\(ror\)/i), affiliations };
  if (field.tag === "720")
    return { ...said, text: plain(field.take("a")), kind: field.indicators[0] === "1" ? "person" : undefined };
  if (field.tag.endsWith("11")) return { ...said, kind: "body", text: plain(field.takeAll("acdenq").join(" ")) };
  if (field.tag.endsWith("10"))
    return { ...said, kind: "body", text: field.takeAll("ab").map(plain).join(". ").replaceAll(".. ", ". ") };
  const suffix = isOwn || SUFFIX.test(field.peek("c") ?? "") ? plain(field.take("c")) : undefined;
  // A heading is in the order in which it is filed, so it is never turned round.
  return { ...said, kind: "person", family: plain(field.takeAll("ab").join(" ")), suffix };
}

const DEEDS: [role: string, words: RegExp][] = [
  ["editor", /\b(?:edit(?:ed|ors?)|eds?\. by|hrsg|herausgegeben)\b/i],
  ["translator", /\b(?:transl|trad(?:\.|u)|vertaald)|übers(?:\.|etz)/i],
  ["illustrator", /\billus/i],
  ["compiler", /\bcompil/i],
];

/** Older records give no relators, and say who did what only in the statement of responsibility. */
function rolesInStatement({ family = "" }: StatedName, statement: string, hasMainEntry: boolean): string[] {
  const [printed] = splitAt(family, ",");
  const surname = fold(printed);
  const parts = statement.split(";");
  const at = surname ? parts.findIndex((one) => fold(one).includes(surname)) : -1;
  const part = parts[at];
  // Joint authors are named in it. Others may be a recording's readers, or the writers of a preface.
  if (part === undefined)
    return hasMainEntry && surname && statement && !/et al|others\]/.test(statement) ? ["contributor"] : [];
  const named = part.indexOf(printed);
  // "by A. Quill and B. Reed, edited by C. Marsh" does not make editors of the first two.
  const lead = /\bby\b/.test(part.slice(Math.max(0, named))) ? part.slice(0, Math.max(0, named)) : part;
  const deeds = DEEDS.filter(([, words]) => words.test(lead)).map(([role]) => role);
  return deeds.length === 1 ? deeds : at > 0 || deeds.length > 1 ? ["contributor"] : [];
}

export function describeNames(record: MarcDescription): void {
  const { entry, fields, plain, isOwn } = record;
  const statement = fields("245")[0]?.peek("c") ?? "";
  const hasPeople = fields("100", "700").some((field) => field.tag === "100" || !field.peek("t"));
  const credits: Credit[] = [];
  for (const field of fields("100", "110", "111", "700", "710", "711", "720")) {
    const { tag } = field;
    const isMain = tag.startsWith("1");
    if (!isMain && field.peek("t")) {
      entry.add("relation", plain(field.takeAll("abcdfiklnpqt").join(" ")), tag);
      continue;
    }
    const stated = field.takeAll(tag.endsWith("11") ? "j4" : "e4").map((role) => role.replace(/[ ,.]+$/, ""));
    const isOfDegree = tag === "710" && (isGrantor({ roles: stated }) || (isOwn && field.peek("b") !== undefined));
    if (isOfDegree) entry.add("department", field.takeAll("b").map(plain).join(". "), tag);
    const name = { ...nameIn(field, record), ...(isOfDegree && { text: plain(field.peek("a")) }) };
    // Recto names the grantor in the note too. Without that, the heading is a department's alone.
    if (isOfDegree && isOwn && fields("502").some((note) => !note.peek("c"))) entry.add("department", name.text, tag);
    else if (isOfDegree) entry.addName("institution", name, tag);
    else {
      // A body beside people has mostly issued or paid for the work, and a name with a $5 belongs to one copy.
      const isAside = (tag !== "720" && name.kind === "body" && hasPeople) || field.peek("5") !== undefined;
      const implied = isAside ? ["contributor"] : rolesInStatement(name, statement, fields("100").length > 0);
      credits.push({ name, roles: stated.length > 0 || isMain ? stated : implied, isMain, from: tag });
    }
  }
  addCredits(entry, credits);
}
