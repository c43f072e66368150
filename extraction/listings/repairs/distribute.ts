import { sumBy } from "es-toolkit";
import { groupBy } from "../../lists.ts";
import type { ObjectSet } from "../../ontologies/model.ts";
import { firstFrom, lengthOf, linesOf, type Span, spanAt, within } from "../../spans.ts";
import { type RecordDraft, type Gauge, vectorOf, withFactored } from "../draft.ts";
import { GUESS, type Match } from "../fields/matches.ts";
import { textOf } from "../page/page.ts";
import { cellsOf } from "../page/table-rows.ts";

/** A heading is mostly its values: "1998", "Ford trucks", "Papers of 2019". */
const MOST_BESIDES = 24;
/** The level of a heading that is not marked up as one. */
const PLAIN = 7;

/** Gives a record those of the values whose fields it lacks. The first of a field wins. */
export function distributed(draft: RecordDraft, values: Match[], from: string, gauge: Gauge): RecordDraft {
  if (values.length === 0) return draft;
  const vector = vectorOf(draft, gauge);
  const wanted = values.filter(({ field }) => field.factor !== "never" && !vector[field.index]);
  const added = wanted.filter(({ field }, at) => wanted.findIndex((other) => other.field === field) === at);
  return added.length > 0 ? withValues(draft, added, from, gauge) : draft;
}

function withValues(draft: RecordDraft, added: Match[], from: string, gauge: Gauge): RecordDraft {
  const note = `${added.map(({ field, value }) => `${field.name} ${value}`).join(", ")} from ${from}.`;
  return withFactored(draft, added, note, gauge);
}

/** The values of a line that says little else, and so may head the records after it. */
export function headingValues(span: Span, { evidence }: Gauge): Match[] {
  if (lengthOf(span) > 3 * MOST_BESIDES) return [];
  const matches = within(evidence.matches, span).filter(({ weight }) => weight > GUESS);
  const besides = lengthOf(span) - sumBy(matches, lengthOf);
  const canHead = ({ field }: Match): boolean =>
    field.factor === "headings" && field.max === 1 && field.type !== "money" && field.type !== "phone";
  const fields = new Set(matches.map(({ field }) => field));
  // What is marked up as a heading may say more.
  const most = spanAt(evidence.page.headings, span.start) ? 2 * MOST_BESIDES : MOST_BESIDES;
  return besides <= most && fields.size === matches.length && fields.size <= 2 && matches.every(canHead) ? matches : [];
}

interface ValueHeading {
  level: number;
  values: Match[];
}

/** Hands the values of headings down to the records under them. A heading ends those of its own level and deeper. */
export function distributeHeadings(
  drafts: RecordDraft[],
  isHeadingChunk: (draft: RecordDraft) => boolean,
  gauge: Gauge,
): RecordDraft[] {
  const { page } = gauge.evidence;
  let open: ValueHeading[] = [];
  const meet = (line: Span, mustBeMarked: boolean): void => {
    const marked = page.headings[firstFrom(page.headings, line.start + 1) - 1];
    const level = marked && marked.end >= line.end ? Number(marked.tag[1]) : PLAIN;
    const values = level === PLAIN && mustBeMarked ? [] : headingValues(line, gauge);
    // Plain headings have no levels to go by: one ends the last that named the same field, and all since.
    const same = open.findIndex(
      (heading) =>
        heading.level === PLAIN && heading.values.some(({ field }) => values.some((match) => match.field === field)),
    );
    if (level < PLAIN) open = open.filter((heading) => heading.level < level);
    else if (same >= 0) open = open.slice(0, same);
    if (values.length > 0) open.push({ level, values });
  };

  let position = 0;
  return drafts.flatMap((draft) => {
    const lines = draft.span.start - position > 1 ? linesOf(page.text, { start: position, end: draft.span.start }) : [];
    const fieldOf = (line: Span): ObjectSet | undefined => headingValues(line, gauge)[0]?.field;
    lines.forEach((line, at) => {
      // Far above the list, a bare value is a filter or a menu. So is one of a row of them before the first record.
      const isFar = at < lines.length - 2;
      meet(line, isFar || (position === 0 && lines.length > 2 && fieldOf(lines[at - 1] ?? line) === fieldOf(line)));
    });
    position = Math.max(position, draft.span.end);
    if (!isHeadingChunk(draft))
      return distributed(draft, open.flatMap(({ values }) => values).toReversed(), "a heading", gauge);
    meet(draft.span, false);
    return [];
  });
}

/** Gives records what their site's rules read above them. */
export function distributeLent(drafts: RecordDraft[], gauge: Gauge): RecordDraft[] {
  const lent = (gauge.evidence.taught?.lent ?? []).map(({ chunk, match }) => ({ ...chunk, match }));
  return drafts.map((draft) => {
    const chunk = spanAt(lent, draft.span.start);
    const values = chunk ? within(lent, chunk).map(({ match }) => match) : [];
    return values.length > 0 ? withValues(draft, values, "a heading", gauge) : draft;
  });
}

/** A cell that spans several rows holds for each of them. */
export function distributeSpanning(drafts: RecordDraft[], gauge: Gauge): RecordDraft[] {
  const { page, matches } = gauge.evidence;
  return drafts.map((draft) => {
    const { start } = draft.span;
    const row = within(page.nodes, { start, end: start + 1 }).findLast(({ tag }) => tag === "tr");
    const above = row ? cellsOf(row).filter((cell) => cell.end <= start) : [];
    const values = above.flatMap((cell) => within(matches, cell)).filter(({ weight }) => weight > GUESS);
    return distributed(draft, values, "a cell that spans its row", gauge);
  });
}

/** How many of the records that state a field must agree with the page's heading, before the others get its value. */
const AGREEING = 0.8;

/** A search for one make says so once, above the results. The records that do name theirs must bear it out. */
export function distributeSubject(drafts: RecordDraft[], gauge: Gauge): RecordDraft[] {
  const { evidence } = gauge;
  const above = within(evidence.matches, { start: 0, end: drafts[0]?.span.start ?? 0 }).filter(
    ({ field }) => field.type === "text" && field.max === 1,
  );
  if (above.length === 0) return drafts;
  const stated = groupBy(
    drafts.flatMap(({ span }) => within(evidence.matches, span)).filter(({ weight }) => weight > GUESS),
    ({ field }): ObjectSet => field,
  );
  const borneOut = [...groupBy(above, ({ field, value }) => `${field.name} ${value}`).values()]
    .map(([match]) => match)
    .filter(({ field, value }) => {
      const all = stated.get(field) ?? [];
      return (
        all.length > drafts.length / 2 && all.filter((match) => match.value === value).length >= AGREEING * all.length
      );
    });
  return drafts.map((draft) =>
    distributed(draft, borneOut, `the page's heading, "${textOf(evidence.page, borneOut[0] ?? draft.span)}"`, gauge),
  );
}
