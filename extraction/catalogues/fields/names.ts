import { splitAt } from "../../../common/non-empty.ts";
import { isInitials, isParticle, parseName, parsePerson } from "../../values/names/names.ts";
import { isOrganisation } from "../../values/names/organisations.ts";
import type { Agent } from "../../values/qualifiers.ts";
import { fold, tidy } from "../../values/text.ts";
import { ROLE_NAMES, type RoleName, ROLES } from "../../values/vocabularies/roles.ts";
import { isEnglishWord } from "../../words/english.ts";
import { isGivenName, isKnownName } from "../../words/proper-names.ts";

const MOST_WORDS = 5;
const NAME_WORD = /^(?:d['’]|[ae]l-)?\p{Lu}[\p{L}\p{M}'’.-]*$/u;
const SUFFIX = /,? (?:Jr|Sr|II|III|IV)\.?$/;

/** `othersAreInverted`: the catalogue writes people as "Family, Given", so a name that it left as it is may be a body's. */
function isPersonInOrder(text: string, othersAreInverted: boolean): boolean {
  const words = splitAt(text.replace(SUFFIX, ""), " ");
  if (words.length < 2 || words.length > MOST_WORDS) return false;
  if (!words.every((word) => NAME_WORD.test(word) || isParticle(word))) return false;
  if (isOrganisation(text)) return false;
  if (isGivenName(words[0]) || words.some((word) => word.includes(".") && isInitials(word))) return true;
  const isAcronym = (word: string): boolean => /^\p{Lu}{2,}$/u.test(word);
  return !othersAreInverted && !words.some(isAcronym) && !isEnglishWord(words[0]) && isKnownName(words[0]);
}

/** Dublin Core does not say who is a person. One written in reading order gets house form, and any other name stays. */
export function namesInHouseForm(texts: string[], allNames: string[]): string[] {
  const othersAreInverted = allNames.some((text) => text.replace(SUFFIX, "").includes(",") && !isOrganisation(text));
  return texts.map((text) => (isPersonInOrder(text, othersAreInverted) && parseName(text)?.text) || text);
}

/** A name as a catalogue states it: whole, or in its parts, which make it a person's. */
export interface StatedName extends Partial<Agent> {
  text?: string;
  family?: string;
  given?: string;
  suffix?: string;
  /** Its `text` is to stay as it is, though nothing says whose name it is. */
  isInHouseForm?: boolean;
  /** A role's name, or a MARC relator as code, term or address. */
  role?: string;
}

/** "Quill, A.B." gives "Quill, A. B.". */
const withSpacedInitials = (name: string): string => name.replace(/(?<=,.*(?<!\p{L})\p{Lu}\.)(?=\p{Lu}\.)/gu, " ");

/** A catalogue that says how a name is split, or that it is a body's, is believed. */
export function nameInHouseForm(name: StatedName): string {
  const { text = "", family = "", given = "", suffix = "", kind } = name;
  const parts = [family, given, suffix].map(tidy).filter(Boolean);
  if (parts.length > 0) return withSpacedInitials(parts.join(", "));
  const whole = tidy(text);
  if (kind === "body" || name.isInHouseForm) return whole;
  if (whole.replace(SUFFIX, "").includes(",")) return withSpacedInitials(whole);
  return kind === "person" ? (parsePerson(whole)?.text ?? whole) : namesInHouseForm([whole], [])[0]!;
}

const AND_OTHERS = /(?:^|,? )\[?(?:et\.? al\.?|and others)\]?$|^\[Anonymous\]$/i;
const LIFE_DATES = /(?<=\p{L}\.?), (?:[bd]\. \d{4}|\d{4}\??-(?:\d{4}\??)?)\.?$/u;

/** Without "et al." and the years of a life, which would be cited as a part of the name. */
export const nameAlone = (text: string): string => text.trim().replace(AND_OTHERS, "").replace(LIFE_DATES, "");

/** "AB", as databases write two or three initials. A citation would shorten that to "A.". */
const JOINED_INITIALS = /(?<=^[^,]*\p{Ll}[^,]*, )(?!(?:III?|IV|[JS]R)$)\p{Lu}{2,3}$/u;

/** A person's name in house form, with a full stop after each initial. */
export const withInitialsParted = (name: string): string =>
  name.replace(JOINED_INITIALS, (initials) => [...initials].map((letter) => `${letter}.`).join(" "));

const OTHER_ROLE_NAMES: Partial<Record<RoleName, string[]>> = {
  author: ["creator", "cre", "joint author", "dissertant", "dis"],
  editor: ["ed", "eds", "editor of compilation", "edc"],
  advisor: ["adviser", "supervisor", "degree supervisor", "dgs"],
  translator: ["tr", "trans"],
  compiler: ["comp"],
  illustrator: ["illus"],
  contributor: ["other", "oth"],
};

const ROLES_BY_NAME = new Map(
  ROLE_NAMES.flatMap((role) =>
    [role, ...ROLES[role].relator, ...(OTHER_ROLE_NAMES[role] ?? [])].map((name) => [fold(name), role] as const),
  ),
);

/** The role that a name, a relator's code or the address of one stands for. */
export const roleOf = (text: string): RoleName | undefined => ROLES_BY_NAME.get(fold(text.replace(/^https?:.*\//, "")));
