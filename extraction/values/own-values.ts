import { findDates } from "./dates/dates.ts";
import { isImpossibleDate } from "./dates/impossible-dates.ts";
import type { FieldDefinition } from "./fields.ts";
import { tidy } from "./text.ts";

/** The types that an admin's own field can have. */
export const OWN_TYPES = ["text", "number", "date", "link", "choice"] as const;
export type OwnType = (typeof OWN_TYPES)[number];

/** The name of any field that is not built in. */
export const ADDED_NAME = /^\p{Lu}[\p{L}\p{N}_.]{0,99}$/u;

/** A number with more than these would not be searched and sorted exactly. */
export const MOST_DIGITS = 15;
export const MOST_DECIMALS = 12;
const MOST_CHOICES_TOLD = 20;

type ValueRules = Pick<FieldDefinition, "type" | "choices">;

/** Commas are not taken, since 1,250 is two numbers in two countries. */
function numberIn(text: string): string | undefined {
  const plain = text.replace(/^−/, "-").replace(/(?<=\d) (?=\d{3}(?!\d))/g, "");
  const [, sign, whole = "", decimals = ""] = /^([+-]?)0*(\d*)(?:\.(\d+))?$/.exec(plain) ?? [];
  if (sign === undefined || !/\d/.test(plain)) return undefined;
  if (whole.length + decimals.length > MOST_DIGITS || decimals.length > MOST_DECIMALS) return undefined;
  return `${sign === "-" ? "-" : ""}${whole || "0"}${decimals && `.${decimals}`}`;
}

/** As ISO 8601 writes it. Such a date may be of any year, as that of an expiry or of a manuscript is. */
function isoDateIn(text: string): string | undefined {
  const day = new Date(`${text}T00:00Z`);
  return !Number.isNaN(day.getTime()) && day.toISOString().startsWith(text) ? text : undefined;
}

function dateIn(text: string): string | undefined {
  if (/^\d{4}(?:-\d\d){0,2}$/.test(text)) return isoDateIn(text);
  const [date, ...others] = findDates(text);
  return date && others.length === 0 && !date.ambiguous && !isImpossibleDate(text) ? date.text : undefined;
}

const linkIn = (text: string): string | undefined =>
  /^https?:\/\/[^\s/]\S*$/i.test(text) && URL.canParse(text) ? text : undefined;

/** A text as a field of this definition stores it. Nothing if it cannot be a value of that field. */
export function ownForm({ type, choices = [] }: ValueRules, given: string): string | undefined {
  const text = tidy(given);
  if (type === "number") return numberIn(text);
  if (type === "date") return dateIn(text);
  if (type === "link") return linkIn(text);
  if (type === "choice") return choices.find((choice) => choice.toLowerCase() === text.toLowerCase());
  return text || undefined;
}

/** What a field takes, for whoever gave it something else. */
export function expectedIn({ type, choices = [] }: ValueRules): string {
  if (type === "number") return `a number of up to ${MOST_DIGITS} digits and no commas, such as 1250 or -0.5`;
  if (type === "date") return "one date, written like 1996, 1996-03 or 14 March 1996";
  if (type === "link") return "a web address that begins with https:// or http://";
  if (type !== "choice") return "text";
  const more = choices.length - MOST_CHOICES_TOLD;
  return `one of ${choices.slice(0, MOST_CHOICES_TOLD).join(", ")}${more > 0 ? ` and ${more} more` : ""}`;
}
