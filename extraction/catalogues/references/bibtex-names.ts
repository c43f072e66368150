import { isNonEmpty, lastOf, mapNonEmpty, splitAt } from "../../../common/non-empty.ts";
import { isInitials, parseNames } from "../../values/names/names.ts";
import { isOrganisation } from "../../values/names/organisations.ts";
import { firstWord } from "../../values/text.ts";
import { isGivenName } from "../../words/proper-names.ts";
import type { StatedName } from "../fields/names.ts";
import { splitOutsideBraces, textOfLatex } from "./latex.ts";

const wordsIn = (latex: string): string[] => splitOutsideBraces(latex, /[\s~]+/).filter(Boolean);

/** The braces at its two ends are a pair. */
function isGroup(word: string): boolean {
  let depth = 0;
  for (const { 0: token, index } of word.matchAll(/\\.|[{}]/g)) {
    if (token === "{") depth++;
    if (token === "}" && --depth === 0) return word.startsWith("{") && index === word.length - 1;
  }
  return false;
}

/** Biblatex's "family=Quill, given=Ada". */
function labelled(parts: string[]): StatedName {
  const part = (label: string): string =>
    textOfLatex(parts.find((one) => splitAt(one, "=")[0].trim() === label)?.replace(/^[^=]*=/, "") ?? "");
  return { family: `${part("prefix")} ${part("family")}`, given: part("given"), suffix: part("suffix") };
}

/** "Ada de Quill". Braces say where the family name begins, and without them the words do. */
function inReadingOrder(latex: string): StatedName {
  const words = wordsIn(latex);
  const text = textOfLatex(latex);
  if (!isNonEmpty(words) || words.length === 1) return isGroup(latex) ? { text, kind: "body" } : { text };
  const texts = mapNonEmpty(words, textOfLatex);
  if (isGroup(lastOf(words))) {
    const particle = texts.findIndex((word) => /^\p{Ll}/u.test(word));
    const start = particle < 0 ? -1 : particle;
    return { family: texts.slice(start).join(" "), given: texts.slice(0, start).join(" ") };
  }
  const isPerson = !isOrganisation(text) || isInitials(texts[0]) || (words.length === 2 && isGivenName(texts[0]));
  return { text, kind: isPerson ? "person" : "body" };
}

function namesOf(latex: string): StatedName[] {
  const parts = splitOutsideBraces(latex, /,/).filter(Boolean);
  if (!isNonEmpty(parts) || parts.length === 1) return parts.map(inReadingOrder);
  if (parts.some((part) => /^family\s*=/.test(part))) return [labelled(parts)];
  const texts = mapNonEmpty(parts, textOfLatex);
  // A common slip: "A. Quill, T. Brindle".
  const isList =
    parts.every((part) => wordsIn(part).length > 1) && (parts.length > 2 || isInitials(firstWord(texts[0])));
  if (isList) return parseNames(texts.join(", ")).map(({ text }) => ({ text }));
  // BibTeX has "Quill, Jr., Ada", and many write "Quill, Ada, Jr." all the same.
  const [family, ...rest] = texts;
  const [given, ...suffixes] = /^(?:[JS]r\.?|II|III|IV)$/.test(lastOf(texts))
    ? rest
    : [rest.at(-1), ...rest.slice(0, -1)];
  return [{ family, given, suffix: suffixes.join(", ") }];
}

/** The names in a field such as `author`, and whether it ends with "and others". */
export function bibtexNames(latex: string): { names: StatedName[]; hasOthers: boolean } {
  const all = splitOutsideBraces(latex, /\s+and\s+/);
  const named = all.filter((name) => !/^(?:others|\{?et\.? al\.?\}?)$/.test(name));
  return { names: named.flatMap(namesOf), hasOthers: named.length < all.length };
}
