import { isNonEmpty } from "../../../../common/non-empty.ts";
import { houseForm } from "../../../values/house-form.ts";
import { NAME_FIELDS } from "../../../values/model.ts";
import { fold } from "../../../values/text.ts";
import { allOf, type Condition, type Order, referencesIn, type Rule, testOf } from "../../model.ts";
import { rowOf } from "../../running/rows.ts";
import { MAY_BE_CONSTANT } from "../constants.ts";
import { endingBefore, type Extent, extentsOf, type ValueRun } from "../examples/extents.ts";
import type { LocatedField } from "../examples/located-field.ts";
import type { LabelledMember } from "../examples/member.ts";
import type { Knowledge } from "../knowledge.ts";
import { beginningsOf } from "./beginnings.ts";
import { partsOf } from "./parts.ts";
import { rowLabelsOf } from "./row-labels.ts";
import type { ValuePart } from "./stretches.ts";
import { fixedOpenings, guardsOf } from "./traits.ts";

/** One way to find where a value begins, with the ways to go on from there. Each list has the simplest first. */
export interface Proposal {
  start: Pick<Rule, "rows" | "begin" | "order">;
  /** The less likely it is to hold across a class, the more it costs. */
  cost: number;
  extents: Extent[];
  parts: ValuePart[];
}

/** A label says what its row holds. Without a colon it may be any word, and an abstract may run past a row's end. */
const COST_OF_ROW = { marked: 0.2, bare: 1.4 };
const COST_OF_NO_GUARD = 0.3;
/** Most pages are best read in the order that their layout suggests. */
const COST_OF_ORDER: Record<Order, number> = { reading: 0, column: 0.3, rows: 0.4 };

/** Rules that begin at a line which some condition picks. The located fields are in this order. */
export function proposeByLines(
  field: string,
  order: Order,
  locatedFields: LocatedField[],
  knowledge: Knowledge,
): Proposal[] {
  return beginningsOf(field, locatedFields, knowledge).flatMap((beginning) => {
    const runs = locatedFields.flatMap((located, example) => {
      const place = beginning.places[example];
      return place ? { located, ...place } : [];
    });
    const printed = runs.map(({ located, begin, end }) => ({
      values: located.values,
      lines: located.lines.slice(begin, end + 1),
    }));
    const extents = extentsOf(field, order === "column" ? runs.map(inItsColumn) : runs, knowledge.earlier);
    const proposalOf = (condition: Condition, cost: number): Proposal => ({
      start: { ...(order !== "reading" && { order }), begin: { condition, inclusive: "current" } },
      cost: cost + COST_OF_ORDER[order],
      extents,
      parts: partsOf(field, printed),
    });
    const spots = runs.map(({ located, begin }) => ({ located, at: begin }));
    const guarded = withGuards(beginning.condition, guardsOf(field, spots, knowledge));
    return [
      proposalOf(guarded, beginning.cost),
      ...(guarded === beginning.condition ? [] : [proposalOf(beginning.condition, beginning.cost + COST_OF_NO_GUARD)]),
    ];
  });
}

/** Guards that say something new. A line's own fixed words need none. */
function withGuards(condition: Condition, guards: Condition[]): Condition {
  const parts = condition.kind === "and" ? condition.operands : [condition];
  const nameOf = (part: Condition): string => (part.kind === "test" ? part.name : part.kind);
  if (parts.some((part) => nameOf(part).startsWith("starts"))) return condition;
  const isPlaced = referencesIn(condition).length > 0;
  const added = guards.filter(
    (guard) => !parts.some((part) => nameOf(part) === nameOf(guard)) && !(isPlaced && referencesIn(guard).length > 0),
  );
  return added.length > 0 ? allOf(condition, ...added) : condition;
}

/** Where every example has the same value, a rule that gives it wherever it is printed, however OCR has spelt it. */
export function proposeSameText(field: string, locatedFields: LocatedField[], lessons: LabelledMember[]): Proposal[] {
  const [located] = locatedFields;
  if (!located || !isNonEmpty(located.values) || !isNonEmpty(located.places)) return [];
  const { lines, places } = located;
  const [value] = located.values;
  const text = houseForm(field, value);
  const isShared = lessons.every((lesson) => fold(lesson.values[field]?.join() ?? "") === fold(value));
  // The year of a copyright notice changes, though the examples may share one.
  if (!text || !isShared || /\b\d{4}\b/.test(text) || !MAY_BE_CONSTANT.some((one) => one === field)) return [];
  // A condition is met by one line, so of a value that runs over several it can ask only for the first.
  const { begin, end } = places.find((place) => place.begin === place.end) ?? places[0]!;
  const condition = testOf("like", begin === end ? text : lines[begin]!.text);
  const steps = [{ kind: "take" as const, pattern: ".+", as: text.replaceAll("$", "$$$$") }];
  return [{ start: { begin: { condition, inclusive: "current" } }, cost: 0, extents: [{}], parts: [{ steps }] }];
}

/** A run as a rule in column order sees it. */
function inItsColumn({ located, begin, end }: ValueRun): ValueRun {
  const column = located.inColumnOf(begin);
  return { located: column, begin: 0, end: Math.max(0, column.lines.indexOf(located.lines[end]!)) };
}

/** Rules that read what follows a label. */
export function proposeByRows(field: string, locatedFields: LocatedField[]): Proposal[] {
  return rowLabelsOf(field, locatedFields).flatMap(({ text, isMarked }) => {
    const printed = locatedFields.flatMap(({ values, page }) => {
      const lines = rowOf(page, [text])?.entries.map(({ line }) => line);
      return lines?.length ? { values, lines } : [];
    });
    if (printed.length === 0) return [];
    const next = fixedOpenings(locatedFields.map((located) => ({ located, at: located.places[0]!.end + 1 })));
    const open = {};
    const close = endingBefore(testOf("gap", 0.6));
    // Where a value wraps, its spacing is known, and a wider gap ends the row even if OCR has lost the next label.
    const wraps = locatedFields.some(({ places: [place] }) => place && place.end > place.begin);
    const extents: Extent[] = [
      ...(wraps ? [close, open] : [open, close]),
      ...[testOf("sizechange"), testOf("stylechange"), ...next, testOf("any")].map(endingBefore),
      ...(NAME_FIELDS.has(field) ? [{ keep: testOf("nameformat") }] : []),
    ];
    // Where commas part the names, a line may end in the middle of one.
    const isList = NAME_FIELDS.has(field) && printed.some(({ values, lines }) => values.length > lines.length);
    return {
      start: { rows: [text] },
      cost: COST_OF_ROW[isMarked && field !== "abstract" ? "marked" : "bare"],
      extents,
      parts: [...(isList ? [{ lines: "joined" as const }] : []), ...partsOf(field, printed)],
    };
  });
}
