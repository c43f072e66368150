import { lastOf, splitAt } from "../../../common/non-empty.ts";
import type { ObjectSet, Ontology } from "../../ontologies/model.ts";
import { memoised, remembered } from "../../remembered.ts";
import { contains, firstFrom, lengthOf, type Span, trimmed, within } from "../../spans.ts";
import { wordSet } from "../../values/text.ts";
import { isCell, type Node, type Page, textOf } from "../page/page.ts";
import { cellsOf } from "../page/table-rows.ts";

/** A visitor sees a column heading or a label. Class names are more loosely used. */
export type Announcer = "column" | "label" | "markup";

/** A stretch of a page that something announces as a value of a field. */
export interface LabelledSpan extends Span {
  field: ObjectSet;
  by: Announcer;
}

const MAX_LABEL_LENGTH = 32;
/** A class name on more text than this names a part of the card, not a value. */
const MAX_HINTED_LENGTH = 400;
/** A class name that ends in one of these names something beside the value. */
const ASIDES = wordSet(
  "label info count rating logo image img photo button btn filter tooltip type drop review reviews",
);

type Lookup = (text: string) => ObjectSet | undefined;

const lookupsOf = remembered((ontology: Ontology): { byLabel: Lookup; byHints: Lookup } => {
  const byLabel = memoised((text) => {
    const label = text
      .replace(/\(.*\)|[:*.↑↓▲▼]/g, "")
      .replace(/\s+/g, " ")
      .trim();
    return ontology.fields.find(({ labels }) => labels.some((pattern) => pattern.test(label)));
  });
  // The last words of a name say most: "job-card__companyName" is a company's name.
  const byName = memoised((name) => {
    const words =
      name
        .replace(/(?<=[a-z])(?=[A-Z])/g, " ")
        .toLowerCase()
        .match(/[a-z]+/g) ?? [];
    const lastAside = words.findLastIndex((word) => ASIDES.has(word));
    for (let end = words.length; end > lastAside + 1; end--) {
      const field = [3, 2, 1]
        .map((count) => byLabel(words.slice(Math.max(0, end - count), end).join(" ")))
        .find(Boolean);
      if (field || end < words.length - 1) return field;
    }
    return undefined;
  });
  const byHints = memoised((hints) => hints.split(/\s+/).map(byName).find(Boolean));
  return { byLabel, byHints };
});

/** The fields that a row's cells name, if it is a row of column headings. */
function headingsOf(row: Node, labelAt: (span: Span) => ObjectSet | undefined): (ObjectSet | undefined)[] | undefined {
  if (row.children.length < 2 || lengthOf(row) > row.children.length * MAX_LABEL_LENGTH) return undefined;
  if (row.tag !== "tr" && (row.children.length < 3 || row.children[0]?.tag === "tr")) return undefined;
  const fields = row.children.map(labelAt);
  const needed = row.children.every(({ tag }) => tag === "th") ? 1 : 2;
  if (new Set(fields.filter(Boolean)).size < needed) return undefined;
  return fields;
}

function byColumns(page: Page, labelAt: (span: Span) => ObjectSet | undefined): LabelledSpan[] {
  const found: LabelledSpan[] = [];
  let header: { row: Node; fields: (ObjectSet | undefined)[] } | undefined;
  for (const row of page.nodes) {
    const fields = headingsOf(row, labelAt);
    // "Make: Ford, Year: 1998" in one row has labels, not headings.
    if (fields && !/[\d:]/.test(textOf(page, row))) header = { row, fields };
    else if (header?.row.tag === row.tag && header.fields.length === cellsOf(row).length) {
      const isGrid = row.parent === header.row.parent || row.parent?.parent === header.row.parent;
      if (row.tag !== "tr" && !isGrid) continue;
      for (const [at, { start, end }] of cellsOf(row).entries()) {
        const field = header.fields[at];
        if (field && end > start && start >= row.start) found.push({ start, end, field, by: "column" });
      }
    }
  }
  return found;
}

/** "Location: Leeds", whatever the markup. The value ends with its phrase, or at the next label. */
function byColons(page: Page, byLabel: Lookup): LabelledSpan[] {
  const { text, phrases } = page;
  const found: LabelledSpan[] = [];
  for (let colon = text.indexOf(":"); colon >= 0; colon = text.indexOf(":", colon + 1)) {
    const at = firstFrom(phrases, colon + 1) - 1;
    const before = text.slice(Math.max(phrases[at]?.start ?? 0, colon - MAX_LABEL_LENGTH), colon);
    const words = splitAt(before.replace(/.*(?:[,;]|\. )/, "").trim(), " ");
    const field = byLabel(words.join(" ")) ?? (words.length > 2 ? byLabel(lastOf(words)) : undefined);
    const phrase = phrases[(phrases[at]?.end ?? 0) > colon + 1 ? at : at + 1];
    if (!field || !phrase) continue;
    const start = Math.max(phrase.start, colon + 1);
    const nextLabel = text
      .slice(start, phrase.end)
      .search(/(?:^| )\p{Lu}[\p{L}#]*(?: [\p{L}#.]+)?:$|[ ,;]\p{Lu}\p{L}*:/u);
    const isProse = field.maxLength > 200;
    const span = trimmed(text, { start, end: nextLabel < 0 || isProse ? phrase.end : start + nextLabel }, " ,;");
    if (lengthOf(span) > 0) found.push({ ...span, field, by: "label" });
  }
  return found;
}

/** A term and its definition, or any element that holds just a label and one other phrase. */
function byPairs(page: Page, labelAt: (span: Span) => ObjectSet | undefined): LabelledSpan[] {
  const found: LabelledSpan[] = [];
  const { phrases } = page;
  for (const [at, phrase] of phrases.entries()) {
    const field = labelAt(phrase);
    if (!field || page.text[phrase.end - 1] === ":") continue;
    let { node } = phrase;
    while (node.parent && lengthOf(node) === lengthOf(phrase) && node.tag !== "dt") node = node.parent;
    const pair =
      node.tag === "dt" ? [phrases[at + 1]] : lengthOf(node) < MAX_HINTED_LENGTH ? within(phrases, node) : [];
    const [other, ...more] = pair.filter((candidate) => candidate !== phrase);
    if (!other || more.length > 0 || labelAt(other)) continue;
    // Only a number stands before its label: "3 Beds".
    if (other.start < phrase.start && field.type !== "number") continue;
    found.push({ start: other.start, end: other.end, field, by: "label" });
  }
  return found;
}

function byMarkup(page: Page, byHints: Lookup): LabelledSpan[] {
  const found: LabelledSpan[] = [];
  for (const node of page.nodes) {
    const field = node.hints && lengthOf(node) <= MAX_HINTED_LENGTH ? byHints(node.hints) : undefined;
    if (!field) continue;
    // The innermost name is the exact one.
    const outer = found.at(-1);
    if (outer && contains(outer, node) && (outer.field === field || outer.start === node.start)) found.pop();
    const by = isCell(node) && node.hints !== node.className ? "label" : "markup";
    found.push({ start: node.start, end: node.end, field, by });
  }
  return found;
}

/** Whether a span is a table's row of column headings. */
export function isHeaderRow(page: Page, ontology: Ontology, span: Span): boolean {
  const row = within(page.nodes, { start: span.start, end: span.start + 1 }).find(
    (node) => node.tag === "tr" && node.end === span.end,
  );
  if (!row || row.children.some((cell) => lengthOf(cell) > MAX_LABEL_LENGTH)) return false;
  const named = row.children.filter((cell) => lookupsOf(ontology).byLabel(textOf(page, cell)));
  return named.length > 1 && !textOf(page, row).includes(":");
}

export function findLabelled(page: Page, ontology: Ontology): LabelledSpan[] {
  const { byLabel, byHints } = lookupsOf(ontology);
  const labelAt = (span: Span): ObjectSet | undefined => {
    const text = lengthOf(span) <= MAX_LABEL_LENGTH ? textOf(page, span) : "";
    return text && !/\d/.test(text) ? byLabel(text) : undefined;
  };
  const markup = byMarkup(page, byHints).filter((span) => !labelAt(span));
  return [...byColumns(page, labelAt), ...byColons(page, byLabel), ...byPairs(page, labelAt), ...markup];
}
