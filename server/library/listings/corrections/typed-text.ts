import { houseName, typedValue } from "../../../../extraction/listings/fields/typed-values.ts";
import type { ObjectSet } from "../../../../extraction/ontologies/model.ts";
import { isImpossibleDate } from "../../../../extraction/values/dates/impossible-dates.ts";
import { houseForm } from "../../../../extraction/values/house-form.ts";
import { refuse } from "../../core/input.ts";

const GROUPED = String.raw`[1-9]\d{0,2}(?:(?:,\d{3})+|(?:\.\d{3})+|(?: \d{3})+|(?:,\d\d)+,\d{3})`;
const AMOUNT = new RegExp(String.raw`^(?:${GROUPED}|\d+)(?:[.,]\d{1,2})?½?(?: ?(?:k|m|million))?$`, "i");
const CURRENCY = /^(?:[A-Z]{0,3}\p{Sc}|[A-Z]{3}) ?| ?(?:\p{Sc}|[A-Z]{3})$/u;
/** Three decimals look like thousands, which a price has and a measure has not. */
const PLAIN = { number: /^\d{1,15}(?:\.\d{1,6})?$/, money: /^\d{1,15}(?:\.\d\d?)?$/ };
const PHONE = /^\+?[\d ()./-]+$/;
const LINK = /^(?:https?:\/\/|10\.\d{4,9}\/)\S+$/i;

/** The reader takes the first number out of any words. What a person types must be that number and no more. */
function numberIn(field: ObjectSet, typed: string): string | undefined {
  const { unit, type, range } = field;
  const hasUnit = unit && typed.toLowerCase().endsWith(unit.toLowerCase());
  const measured = hasUnit ? typed.slice(0, -unit.length).trim() : typed;
  const bare = type === "money" ? measured.replace(CURRENCY, "") : measured;
  const plain = PLAIN[type === "money" ? type : "number"].test(bare) ? String(Number(bare)) : undefined;
  const text = plain ?? (AMOUNT.test(bare) ? typedValue({ ...field, range: undefined }, bare) : undefined);
  const { min = 0, max = Infinity } = range ?? {};
  return Number(text) >= min && Number(text) <= max ? text : undefined;
}

/** A typed text as its field stores it, or nothing if it is no value of the field's type. */
export function storedForm(field: ObjectSet, typed: string): string | undefined {
  // Its length, its exceptions and the range of a price only keep the reader from guessing wrong.
  const open = { ...field, maxLength: Infinity, except: [], ...(field.type === "money" && { range: undefined }) };
  switch (field.type) {
    case "number":
    case "money":
      return numberIn(open, typed);
    case "date":
      return isImpossibleDate(typed) ? undefined : houseForm("date", typed);
    case "phone":
      return PHONE.test(typed) ? typedValue(open, typed) : undefined;
    case "link":
      return LINK.test(typed) ? typed : undefined;
    case "name":
      return typed.includes(",") ? typed : houseName(typed);
    default:
      return typed;
  }
}

function expectedIn({ type, range, unit }: ObjectSet): string {
  if (type === "date") return "a date, such as 1996, 1996-03 or 14 March 1996";
  if (type === "phone") return "a telephone number of 7 to 15 digits";
  if (type === "link") return "a web address or a DOI";
  if (type === "money") return "an amount of money, such as 23500 or $23,500";
  const kind = `a number${unit ? ` of ${unit}` : ""}`;
  return range ? `${kind} from ${range.min} to ${range.max}` : `${kind}, such as 23500 or 23,500.50`;
}

export function checkedForm(field: ObjectSet, typed: string): string {
  return storedForm(field, typed) ?? refuse(`“${field.name}” takes ${expectedIn(field)}. "${typed}" is not that.`);
}
