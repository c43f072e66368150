// Who may have a work's files, from the notes in which MARC and MODS say so in a cataloguer's own words.

import { findDates } from "../../values/dates/dates.ts";
import type { StatedAccess } from "../model.ts";
import { firstOpenDay, stricter } from "./access.ts";

export const OPEN: StatedAccess = { access: "open" };
export const CLOSED: StatedAccess = { access: "members" };

const ACCESS_LEVEL =
  /(?:info:eu-repo\/semantics\/)?(?:open|closed|restricted|embargoed|metadata only) ?access(?: until [\d-]+)?/.source;
const EMBARGO_END = /info:eu-repo\/date\/embargoEnd\/.*/.source;
const ACCESS_RIGHT_URI = /https?:\/\/purl\.org\/(?:coar\/access_right|eprint\/accessRights)\/\S+/.source;
const TERM = new RegExp(`^(?:${ACCESS_LEVEL}|${EMBARGO_END}|${ACCESS_RIGHT_URI})$`, "i");
const EMBARGO = /embargo|access_right\/c_f1cf/i;
const DENIED = /\bunrestricted|\b(?:no|without|not) (?:known |access |online )*(?:restrict|embargo)\w*/gi;
const CLOSING = [
  /restri[cn]t|restringido|closed ?access|access_right\/c_16ec/i,
  /confidential|subscri(?:ber|ption)|authori[sz]ation|\bno access|\blog ?in\b/i,
  /\b(?:campus|staff|users|members|community|institution|repository|university)[ -](?:access |use )?only/i,
  /(?:access|available) (?:is )?(?:only|limited)|limited (?:access|to)|not (?:publicly )?available/i,
];
const OPENING = /open ?access|access_right\/c_abf2|^open$|^public$|freely available|free access/i;
const NO_FILES = /metadata only|access_right\/c_14cb/i;

/** Whether a text is only a standard term for access, and so says nothing of the rights in the work. */
export const isOnlyAccessTerm = (text: string): boolean => TERM.test(text);

/** One with no sound end never lifts by itself. */
export function embargoUntil(end: string | undefined): StatedAccess {
  const until = firstOpenDay(end?.replace(/^(\d{4})(\d\d)(\d\d)$/, "$1-$2-$3") ?? "");
  return until ? { access: "embargoed", until } : CLOSED;
}

/** The date after "until", if nothing more is said there. */
function endIn(text: string): string | undefined {
  const [, rest] = /(?:\buntil|\btill|embargoEnd\/|\bends?(?: on| date)?|\bexpires?(?: on)?):? ?(.+)/i.exec(text) ?? [];
  if (rest === undefined || /^\d{4}(?:-\d\d){0,2}\.?$/.test(rest)) return rest?.replace(/\.$/, "");
  const [date, ...others] = findDates(rest);
  return date && !date.ambiguous && others.length === 0 && !/\p{L}/u.test(rest.replace(date.printed, ""))
    ? date.text
    : undefined;
}

/** Nothing for a text that does not speak of access, such as a notice of copyright. */
export function accessIn(text: string): StatedAccess | undefined {
  const affirmed = text.replace(DENIED, "");
  if (EMBARGO.test(affirmed) || CLOSING.some((words) => words.test(affirmed))) return embargoUntil(endIn(text));
  return affirmed !== text || OPENING.test(text) ? OPEN : undefined;
}

/** The same for a field that is meant for restrictions. Words that are not understood there close the files. */
export const restrictionIn = (text: string): StatedAccess | undefined =>
  accessIn(text) ?? (NO_FILES.test(text) ? undefined : CLOSED);

const THE_WORK = "(?:access|full[ -]?text|files?|pdf|item|thesis|dissertation)";
const INSIDERS = "(?:campus|community|staff|students|users|members)";
/** A note may speak of anything, such as an oil embargo, so only these words count there. */
const CLOSING_NOTE = [
  new RegExp(String.raw`\b${THE_WORK} (?:is |are )?(?:currently |temporarily )?restricted\b`, "i"),
  /\b(?:restricted|closed) access\b|\b(?:campus|staff)[ -](?:access |use )?only\b/i,
  /\bembargo(?:ed)? (?:until|till|ends?|expires?)\b/i,
  /\b(?:is|currently) (?:under embargo|embargoed)\b|^embargoed\b/i,
  new RegExp(String.raw`\b(?:access|available) (?:is )?(?:only|limited|restricted) to (?:\S+ ){0,5}${INSIDERS}\b`, "i"),
];

/** Many repositories say in a plain note that a work's files are closed. Such a note opens nothing. */
export function closingIn(note: string): StatedAccess | undefined {
  const affirmed = note.replace(DENIED, "");
  return CLOSING_NOTE.some((words) => words.test(affirmed)) ? embargoUntil(endIn(note)) : undefined;
}

/** The one that holds longest. */
export const strictest = (stated: (StatedAccess | undefined)[]): StatedAccess | undefined =>
  stated.reduce(stricter, undefined);

/** What several statements about one work come to. A bare "embargoed" takes its end from another of them. */
export function restrictionInAll(texts: string[]): StatedAccess | undefined {
  const hasEnd = texts.some((text) => accessIn(text)?.access === "embargoed");
  const isBareEmbargo = (text: string): boolean => isOnlyAccessTerm(text) && EMBARGO.test(text) && !endIn(text);
  return strictest(texts.filter((text) => !hasEnd || !isBareEmbargo(text)).map(restrictionIn));
}
