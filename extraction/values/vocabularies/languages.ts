import { once, zip } from "es-toolkit";
import { iso6392 } from "iso-639-2";
import { splitAt } from "../../../common/non-empty.ts";
import { capitalise, fold } from "../text.ts";

/** A language of ISO 639-2. */
export interface Language {
  /** Its two letters where it has them, and otherwise its three. */
  code: string;
  /** In English. */
  label: string;
  /** The three letters that MARC and MODS use, such as "fre". */
  bibliographic: string;
  /** Those of ISO 639-3, such as "fra". */
  terminologic: string;
}

const ENGLISH = new Intl.DisplayNames("en", { type: "language", fallback: "none" });

/** Without the range that is reserved for local use. */
const LISTED = iso6392.filter(({ iso6392B }) => iso6392B.length === 3);
const FIRST_NAMES = LISTED.map(({ name }) => name.split(";")[0]);

/** The runtime's name for a language, unless that is another's in the list: it calls Twi "Akan". */
function shortName(code: string | undefined): string | undefined {
  const short = code && ENGLISH.of(code);
  const isAnothers = short && LISTED.some(({ iso6391 }, at) => iso6391 !== code && FIRST_NAMES[at] === short);
  return isAnothers ? undefined : short;
}

export const LANGUAGES: Language[] = LISTED.map(({ name, iso6391, iso6392B, iso6392T }) => ({
  code: iso6391 ?? iso6392B,
  label: shortName(iso6391) ?? splitAt(name, ";")[0],
  bibliographic: iso6392B,
  terminologic: iso6392T ?? iso6392B,
}));

const BY_CODE = new Map(
  LANGUAGES.flatMap((language) =>
    [language.code, language.bibliographic, language.terminologic].map((code) => [code, language] as const),
  ),
);

const byName = once(
  () =>
    new Map(
      zip(LANGUAGES, LISTED).flatMap(([language, { name: listed }]) =>
        namesOf(language, listed).map((name) => [fold(name), language] as const),
      ),
    ),
);

/** Its names in English, and in the language itself. */
function namesOf({ code, label }: Language, listed: string): string[] {
  const own =
    code.length === 2 &&
    shortName(code) &&
    new Intl.DisplayNames(code, { type: "language", fallback: "none" }).of(code);
  return [label, ...listed.split(";"), ...(own ? [own] : [])];
}

/** A code, with any region or script after it: "pt", "pt-BR", "en_US". */
const TAG = /^([a-z]{2,3})(?:[-_][a-z\d]{2,8})*$/i;

/** The language that a code or a name stands for: "fr", "fre", "fr_CA", "French" and "français" are one. */
export function languageOf(text: string): Language | undefined {
  const coded = BY_CODE.get(TAG.exec(text)?.[1]?.toLowerCase() ?? "");
  return coded ?? byName().get(fold(text));
}

/** A language's code, with any region that the text names: "French" gives "fr", and "por_br" gives "pt-BR". */
export function languageTag(text: string): string | undefined {
  const language = languageOf(text);
  const region = /^[a-z]{2,3}[-_]([a-z]{2}|[a-z]{4})$/i.exec(text)?.[1];
  if (!language || !region) return language?.code;
  return `${language.code}-${region.length === 2 ? region.toUpperCase() : capitalise(region)}`;
}
