// Repositories have no one field for who may have a file, so each names its own. Any doubt closes the file.

import { monthNumber } from "../../values/dates/dates.ts";
import type { StatedAccess } from "../model.ts";
import { statedDate } from "./dates.ts";

/** A value, under the catalogue's name for it. */
export interface NamedText {
  name: string;
  text: string;
}

const OF_EMBARGO = /embargo|lift.?date/i;
/** An embargo's other particulars, whose dates are not its end. */
const NOT_ITS_END = /start|begin|reason/i;
const OF_AVAILABILITY = /(?:^|\.)(?:date\.?)?available$/i;
const ACCESS = "access(?:.?(?:rights?|level|status|type|conditions?))?";
const OF_ACCESS = new RegExp(String.raw`(?:^|\.)(?:${ACCESS}|restrictions?|visibility)$|^datacite\.rights$`, "i");
const OF_RIGHTS = /rights/i;

const NONE = /^(?:no|none|false|0|n\/a|-|no (?:embargo|restrictions?)|not embargoed|unrestricted)\.?$/i;
const OPEN_WORD = "(?:open|public|free|frei|libre|(?:acceso|acesso|accès) (?:abierto|aberto|libre|ouvert))";
const OPEN = new RegExp(String.raw`^${OPEN_WORD}(?:[ -]?access)?\.?$|openAccess$|c_abf2$`, "i");
const FOR_EVER = /forever|indefinite|permanent|^(?:9999|10000)/i;
const ENDS = "(?:until|till|ends?|expires?|lift(?:s|ed)?|released?)(?: on| date)?";
const UNTIL = new RegExp(String.raw`\b${ENDS}:? (.+?)(?:\.(?: \p{Lu}.*)?)?$`, "isu");
const EMBARGO_END = "info:eu-repo/date/embargoEnd/";
const EMBARGOED = /embargo|c_f1cf$/i;
const LIMITED_ACCESS = /(?:closed|restricted|limited|campus|metadata[ -]only)[ -]?(?:only )?access/.source;
const ACCESS_IS_LIMITED = /access (?:is )?(?:restricted|limited)/.source;
const BEGINS_AS_CLOSED = /^(?:restricted|closed)\b/.source;
const FOR_SOME_ONLY = /restricted to|(?:campus|staff|members|users) only/.source;
const CLOSED_IN_IBERIAN = /acces+o (?:restri|cerrado|fechado)/.source;
const CLOSED_IN_COAR = /c_(?:16ec|14cb)$/.source;
const CLOSED = new RegExp(
  [LIMITED_ACCESS, ACCESS_IS_LIMITED, BEGINS_AS_CLOSED, FOR_SOME_ONLY, CLOSED_IN_IBERIAN, CLOSED_IN_COAR].join("|"),
  "i",
);

/** The first day on which a file is open. Of a year or a month, that is the day after it. */
export function firstOpenDay(text: string): string | undefined {
  const bare = text.replace(EMBARGO_END, "");
  // In a sentence, a date may as well be that of the copyright or of the embargo's start.
  const end = UNTIL.exec(bare)?.[1] ?? bare;
  const words = end.match(/\p{L}{3,}/gu) ?? [];
  const stated = words.every(monthNumber) && !FOR_EVER.test(text) ? statedDate(end) : undefined;
  if (!stated?.isWhole) return undefined;
  const [year = 0, month, day] = stated.text.split("-").map(Number);
  return day ? stated.text : new Date(Date.UTC(year, month ?? 12, 1)).toISOString().slice(0, 10);
}

type Meaning = "closed" | "embargo" | undefined;

function meaningOf({ name, text }: NamedText): Meaning {
  if (OF_AVAILABILITY.test(name)) {
    // DSpace sets it to the day of deposit, or else to the end of an embargo.
    const isToCome = (statedDate(text)?.text ?? "") > new Date().toISOString().slice(0, 10);
    return isToCome || FOR_EVER.test(text) ? "embargo" : undefined;
  }
  if (text.startsWith(EMBARGO_END)) return "embargo";
  if (![OF_EMBARGO, OF_ACCESS, OF_RIGHTS].some((sign) => sign.test(name))) return undefined;
  if (NONE.test(text) || OPEN.test(text)) return undefined;
  if (OF_EMBARGO.test(name) || EMBARGOED.test(text)) return "embargo";
  return OF_ACCESS.test(name) || CLOSED.test(text) ? "closed" : undefined;
}

/** Nothing where the catalogue does not close the files. An embargo without a known end never ends. */
export function accessOf(statements: NamedText[]): StatedAccess | undefined {
  const closing = statements.filter(meaningOf);
  if (closing.length === 0) return undefined;
  const isForGood = closing.some((statement) => meaningOf(statement) === "closed" || FOR_EVER.test(statement.text));
  const ends = closing.flatMap(({ name, text }) => (NOT_ITS_END.test(name) ? [] : (firstOpenDay(text) ?? [])));
  const until = ends.toSorted().at(-1);
  return until && !isForGood ? { access: "embargoed", until } : { access: "members" };
}

function openingOf(stated: StatedAccess): string {
  if (stated.access === "embargoed") return stated.until;
  return stated.access === "members" ? "never" : "";
}

/** Of two things that are said about the access to one file, the one that opens it later. */
export function stricter<Access extends StatedAccess | undefined>(one: Access, other: Access | undefined): Access {
  return other && (!one || openingOf(other) > openingOf(one)) ? other : one;
}
