import { z } from "zod";
import { InputError } from "../../../extraction/input-error.ts";
import { checked, refuse } from "../core/input.ts";
import { monthOf } from "./clicks.ts";

const MOST_MONTHS = 600;
const MONTH = z
  .string()
  .regex(/^[1-9]\d{3}-(0[1-9]|1[0-2])$/, "A month has to be written like 2026-03.")
  .transform((month) => Number(month.slice(0, 4)) * 12 + Number(month.slice(5)) - 1);

/** The months from one to another, with both. Unless told, they end with this one, and are twelve. */
export function monthsOf({ from, to }: { from?: string; to?: string }): string[] {
  const last = checked(MONTH, to ?? monthOf(Date.now()));
  const first = from === undefined ? last - 11 : checked(MONTH, from);
  if (first > last) refuse("The first month comes after the last.");
  if (last - first >= MOST_MONTHS) throw new InputError("TOO_LARGE", `A report can cover ${MOST_MONTHS} months.`);
  return Array.from({ length: last - first + 1 }, (_, at) => monthOf(Date.UTC(0, first + at - 1900 * 12)));
}
