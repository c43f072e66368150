import { type Page, textOf } from "../../listings/page/page.ts";
import type { FoundValue } from "../../listings/sites/read-site.ts";
import { ancestorsOf } from "../../listings/sites/steps.ts";
import { groupBy, meanOf, shareOf } from "../../lists.ts";
import { round } from "../../numbers.ts";
import { lengthOf } from "../../spans.ts";
import { escapePattern } from "../../syntax/pattern.ts";
import { fold } from "../../values/text.ts";
import { LONGEST, type TaughtField } from "./examples.ts";
import { cellsAround, holderOf, placeOf } from "./markup.ts";
import { printBlock, quoted } from "./print-site.ts";
import { shapeOf, valuePatterns } from "./text-patterns.ts";

/** A field's values in one record of a taught page. */
export interface ValuesInRecord {
  page: Page;
  found: FoundValue[];
  isLent: boolean;
}

/** Values this short that recur are offered as a facet. */
const LONGEST_TERM = 80;
const MOST_TERMS = 200;
const MOST_LOOKED_AT = 30;

type Seen = FoundValue & { page: Page };

const valuesIn = (readings: ValuesInRecord[]): Seen[] =>
  readings.flatMap(({ page, found }) => found.map((one) => ({ ...one, page })));

/** What more than half of a page's values have in common, for each page. */
function usual(values: Seen[], traitOf: (value: Seen) => string | undefined): string[] {
  const traits = [...groupBy(values, ({ page }) => page).values()].flatMap((own) => {
    const some = own.slice(0, MOST_LOOKED_AT);
    return [...groupBy(some, traitOf)].flatMap(([trait, all]) => (trait && all.length > some.length / 2 ? trait : []));
  });
  return [...new Set(traits)];
}

function columnHeadingOf(value: Seen): string | undefined {
  const [cell] = cellsAround(holderOf(value.page, value));
  if (!cell) return undefined;
  const table = ancestorsOf(cell).find(({ tag }) => tag === "table");
  const row = table?.children.find(({ tag }) => tag !== "caption")?.children[0];
  const heading = row !== cell.parent && row?.children.find((other) => placeOf(other) === placeOf(cell));
  return heading && lengthOf(heading) < 30 ? textOf(value.page, heading) : undefined;
}

function labelsOf(field: TaughtField, values: Seen[]): string[] {
  const labelOf = ({ page, start }: Seen): string | undefined =>
    /(?:^|[\n\t,;.] ?)([\p{L} ]{2,25}):\s*\S?$/u.exec(page.text.slice(Math.max(0, start - 40), start))?.[1];
  const labels = [...usual(values, labelOf), ...(field.type === "link" ? [] : usual(values, columnHeadingOf))]
    .map((label) => label.replace(/[:*.]/g, "").trim().toLowerCase())
    .filter((label) => /^[\p{L} ]+$/u.test(label) && fold(label) !== fold(field.name));
  return [...new Set(labels)];
}

/** The words of a field that has few, as a list of makes or of bindings has. */
export function termsOf({ type }: TaughtField, readings: ValuesInRecord[]): string[] | undefined {
  const values = valuesIn(readings).map(({ value }) => value);
  const terms = [...new Set(values)].sort();
  const areWords = terms.every(
    (term) => term.length <= LONGEST_TERM / 2 && /\p{L}{2}/u.test(term) && !term.includes("="),
  );
  const recur = values.length >= 6 && terms.length <= 0.75 * values.length;
  return type === "text" && areWords && recur && terms.length <= MOST_TERMS ? terms : undefined;
}

/** How the values look, for sites that have no rules of their own. */
function constantsOf(field: TaughtField, values: Seen[], isTitle: boolean): string[] {
  const { type, repeats } = field;
  if (type === "money" || type === "date" || type === "phone") return [`{ recogniser ${type}; }`];
  if (type === "name") return [`{ recogniser ${repeats ? "authors" : "name"}; } 0.7`];
  if (type === "link") {
    const [ending] = usual(values, ({ value }) => /\.(?:pdf|docx?|epub)$/i.exec(value)?.[0].toLowerCase());
    return [ending ? `{ link "${escapePattern(ending)}\\b"; }` : '{ link "."; } 0.5'];
  }
  if (isTitle) return ["{ recogniser prose; } 0.2", "{ recogniser heading; } 0.7"];
  const shapes = usual(values, (value) => {
    const printed = textOf(value.page, value);
    const unit = /^[\d,.]+( ?\p{L}+)/u.exec(value.page.text.slice(value.start, value.end + 12))?.[1];
    const [shape] = valuePatterns(type === "number" ? (/\d(?:[\d,.]*\d)?/.exec(printed)?.[0] ?? "") : printed);
    // A bare number could be anything.
    if (!shape?.startsWith("\\d+(?:")) return shape;
    return unit && `${shape}(?=${shapeOf(unit)}\\b)`;
  });
  return shapes.map((shape) => `{ extract "${shape}"; } 0.7`);
}

export function printRelationship(object: string, { name, repeats }: TaughtField, readings: ValuesInRecord[]): string {
  const mean = meanOf(readings, ({ found }) => found.length);
  const average = Math.max(0.05, round(mean, 2));
  return `${object} [0:${average}:${repeats ? "*" : 1}] has ${name} [1:*];`;
}

/** A field's data frame, with its word list if it has one. */
export function printFrame(field: TaughtField, readings: ValuesInRecord[], isTitle: boolean): string {
  const values = valuesIn(readings);
  const terms = isTitle ? undefined : termsOf(field, readings);
  const list = quoted(`${field.name} words`);
  const constants = terms ? [`{ lexicon ${list}; }`] : constantsOf(field, values, isTitle);
  const labels = labelsOf(field, values);
  const longest = values.reduce((most, { value }) => Math.max(most, value.length), 0);
  const textLength = terms ? LONGEST_TERM : Math.min(LONGEST.text, Math.max(500, Math.ceil(longest / 200) * 1000));
  const frame = printBlock(`${field.name} matches [${field.type === "text" ? textLength : field.maxLength}]`, [
    field.type !== "text" && `type ${field.type}`,
    shareOf(readings, ({ isLent }) => isLent) === 0 && "factor never",
    labels.length > 0 && `label ${labels.map(quoted).join(", ")}`,
    constants.length > 0 && `constant ${constants.join(", ")}`,
  ]);
  return terms ? `${frame}\nlexicon ${list} has ${terms.map(quoted).join(", ")};` : frame;
}
