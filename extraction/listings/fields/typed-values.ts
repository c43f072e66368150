import { round } from "../../numbers.ts";
import type { ObjectSet } from "../../ontologies/model.ts";
import { memoised } from "../../remembered.ts";
import type { DateOrder } from "../../values/dates/dates.ts";
import { parseName } from "../../values/names/names.ts";
import { digitsOf } from "../../values/text.ts";
import { dateValue } from "./dates.ts";

/** All that says which texts can be values of a field. */
export type ValueLimits = Pick<ObjectSet, "type" | "maxLength" | "range" | "except">;

const NUMBER =
  /(\d{1,3}(?:[, .]\d{3})+(?!\d)|\d{1,2}(?:,\d\d)+,\d{3}|\d+)(?:[.,](\d+))?(½)?(?: ?(k|m(?![²2])|million)\b)?/i;
/** Cents that the markup sets apart, with no point before them. */
export const RAISED_CENTS = /(\p{Sc} ?[\d,]+) (\d\d)$/gmu;
const SCALES: Record<string, number> = { k: 1e3, m: 1e6, million: 1e6 };
const COUNTS = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];

/** The first number in a text, however its thousands are marked: "8,995", "8.995,50", "55K", "three". */
export function parseNumber(text: string): number | undefined {
  const [, whole, fraction = "0", half, scale = ""] = NUMBER.exec(text.replace(RAISED_CENTS, "$1.$2")) ?? [];
  if (whole === undefined) {
    const count = COUNTS.indexOf(text.toLowerCase());
    return count < 0 ? undefined : count;
  }
  // "1.250M" has decimals where "1.250" has thousands.
  const digits = scale && /^\d+\.\d{3}$/.test(whole) ? whole : `${digitsOf(whole)}.${fraction}`;
  return (Number(digits) + (half ? 0.5 : 0)) * (SCALES[scale.toLowerCase()] ?? 1);
}

function phoneNumber(text: string): string | undefined {
  const digits = digitsOf(text);
  if (digits.length < 7 || digits.length > 15) return undefined;
  if (text.startsWith("+")) return `+${digits}`;
  const american = /^1?([2-9]\d\d)?(\d{3})(\d{4})$/.exec(digits);
  return american ? american.slice(1).filter(Boolean).join("-") : digits;
}

const dateReaders = {
  "day-first": memoised((text) => dateValue(text, "day-first")),
  "month-first": memoised((text) => dateValue(text, "month-first")),
  unknown: memoised((text) => dateValue(text)),
};

/** In plain digits, if it lies in the field's range. One that was converted to another unit is rounded to a whole. */
function numberValue({ range }: ValueLimits, printed: string, multiply: number): string | undefined {
  const number = (parseNumber(printed) ?? Number.NaN) * multiply;
  const { min = 0, max = Number.MAX_SAFE_INTEGER } = range ?? {};
  return number >= min && number <= max ? String(round(number, multiply === 1 ? 2 : 0)) : undefined;
}

/** A value by its field's type, or nothing if it cannot be one. Names wait for `houseName`, which is slow. */
export function typedValue(
  field: ValueLimits,
  printed: string,
  { multiply = 1, dateOrder }: { multiply?: number; dateOrder?: DateOrder } = {},
): string | undefined {
  let value: string | undefined = printed;
  if (field.type === "number" || field.type === "money") value = numberValue(field, printed, multiply);
  else if (field.type === "date") value = dateReaders[dateOrder ?? "unknown"](printed);
  else if (field.type === "phone") value = phoneNumber(printed);
  else if (field.type !== "link") value = printed.replace(/[\n\t]/g, " ");
  if (!value || value.length > field.maxLength) return undefined;
  return field.except.some((pattern) => pattern.test(printed)) ? undefined : value;
}

const MEDICAL_NAME = /^(?<family>.*\p{Ll}\S*) (?<initials>\p{Lu}(?:[ -]?\p{Lu}){0,2})(?: (?<suffix>Jr|Sr|2nd|3rd))?$/u;

/** The medical style, "Roe ABC", which the general reader takes for a family name in capitals. */
function medicalName(printed: string): string | undefined {
  const { family, initials, suffix } = MEDICAL_NAME.exec(printed)?.groups ?? {};
  if (!initials || /^I[IV]+$/.test(initials) || printed.includes(",")) return undefined;
  const given = initials
    .replaceAll(" ", "")
    .replace(/\p{Lu}/gu, "$&. ")
    .replaceAll(" -", "-")
    .trim();
  return [family, given, suffix].filter(Boolean).join(", ");
}

/** "Family, Given". */
export const houseName = memoised((printed: string): string => {
  const bare = printed.replace(/ ["“'][^"”']+["”'](?= |$)/, "").replaceAll("_", "-");
  return medicalName(bare) ?? parseName(bare)?.text ?? bare;
});
