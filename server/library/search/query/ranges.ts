import { MOST_DECIMALS, MOST_DIGITS } from "../../../../extraction/values/own-values.ts";
import { dateSpan } from "./fields.ts";

export interface Range {
  min?: number;
  max?: number;
}

/** How the bounds of one kind of range are written. */
interface Scale {
  form: RegExp;
  /** The least and the greatest that a bound stands for. A month covers its days. */
  span(bound: string): [number, number];
  /** How far it is to the next value, for "more than". */
  step(bound: number): number;
}

function formOf(bound: string, between: string): RegExp {
  return new RegExp(`^(?:(?<sign>[<>]=?|=)?(?<bound>${bound})|(?<from>${bound})?(?:${between})(?<to>${bound})?)$`);
}

const DOTS = String.raw`\.\.`;
const UNSIGNED = formOf(String.raw`\d{1,12}(?:\.\d{1,4})?`, `${DOTS}|[-–]`);
const point = (bound: string): [number, number] => [Number(bound), Number(bound)];

/** A hyphen stands for "to" only where it cannot be a minus or a part of a date. */
const SCALES = {
  year: { form: UNSIGNED, span: point, step: () => 1 },
  either: { form: UNSIGNED, span: point, step: () => 0.0001 },
  number: {
    form: formOf(String.raw`-?\d{1,${MOST_DIGITS}}(?:\.\d{1,${MOST_DECIMALS}})?`, DOTS),
    span: point,
    step: (bound) => Math.max(10 ** -MOST_DECIMALS, 2 * Number.EPSILON * Math.abs(bound)),
  },
  date: {
    form: formOf(String.raw`\d{4}(?:-\d\d){0,2}`, DOTS),
    span: dateSpan,
    step: () => 0.00005,
  },
} satisfies Record<string, Scale>;

/** `1990..1999`, `>=12.5`, or one value. Nothing if the text is no range. */
export function rangeIn(text: string, kind: keyof typeof SCALES): Range | undefined {
  const { form, span, step }: Scale = SCALES[kind];
  const parts = /\d/.test(text) ? form.exec(text)?.groups : undefined;
  if (!parts) return undefined;
  const { sign = "=", bound, from, to } = parts;
  if (bound === undefined) return { min: from ? span(from)[0] : undefined, max: to ? span(to)[1] : undefined };
  const [least, greatest] = span(bound);
  if (sign === ">") return { min: greatest + step(greatest) };
  if (sign === "<") return { max: least - step(least) };
  return { min: sign === "<=" ? undefined : least, max: sign === ">=" ? undefined : greatest };
}

export const isWithin = ({ min = -Infinity, max = Infinity }: Range, number: number): boolean =>
  number >= min && number <= max;
