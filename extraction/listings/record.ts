import { groupBy } from "../lists.ts";
import { round } from "../numbers.ts";
import { isUsual } from "../ontologies/measure.ts";
import type { Ontology } from "../ontologies/model.ts";
import { contains, lengthOf } from "../spans.ts";
import type { Doubt } from "../values/doubts/doubts.ts";
import { SINGLE_FIELDS, statedValue, type Value, type Values } from "../values/model.ts";
import { fold } from "../values/text.ts";
import { type Assigned, type RecordDraft, type DraftPart, type Gauge, shownMeasureOf } from "./draft.ts";
import { isBare } from "./entries/strays.ts";
import type { Parted } from "./fields/family-names.ts";
import type { Match } from "./fields/matches.ts";
import { isNoName } from "./fields/names.ts";
import type { ListingRecord, SourceSpan } from "./model.ts";
import { type Page, textOf } from "./page/page.ts";
import { placeOf, placesOf } from "./page/places.ts";
import { hasOnlyCoauthors } from "./repairs/coauthors.ts";
import { detailLink } from "./repairs/off-page.ts";

/** A match of this weight is as sure as one gets. */
const SURE = 0.9;
/** What the ontology requires is a rule, and no matter of chance: this is left of a record's for each field that it lacks. */
const LACKING = 0.6;
/** A record of less chance than this says what is against it. */
const DOUBTFUL = 0.9;
/** What is left of the chance of a record that a person should see: its names may be parted wrongly or be too few, or it is bare. */
const UNSURE = 0.8;
const LONGEST_STAND_IN_TITLE = 120;

/** However sure its place is, a piece of a sentence is not published as a person. It costs as much as a lacking field. */
const isMisnamed = ({ field, value }: Match): boolean => field.type === "name" && isNoName(value);

/** A name from the page's title has no place in its text. */
const isInTitle = (match: Match): boolean => match.field.type === "name" && lengthOf(match) === 0;

/** Puts a record's parts and values into the form in which it is stored. */
export function recordOf(
  { draft, values: assigned }: Assigned,
  gauge: Gauge,
  chance: number,
  partName: (match: Match) => Parted,
): ListingRecord {
  const { evidence } = gauge;
  const { ontology, page } = evidence;
  const own = { start: draft.span.start, end: draft.span.end, evidence };
  const factored = draft.factored.map(({ start, end }) => ({ start, end, evidence }));
  const parts: DraftPart[] = [...factored, own, ...draft.offPage];

  const names = new Map(assigned.filter(({ field }) => field.type === "name").map((one) => [one, partName(one)]));
  const values: Values = {};
  const inFieldOrder = assigned.toSorted((a, b) => a.field.index - b.field.index);
  for (const [{ name }, matches] of groupBy(inFieldOrder, ({ field }) => field))
    values[name] = matches.map((match) => valueOf(match, parts, names.get(match)));
  addDublinCore(values, ontology, textOf(page, own));
  const textsOf = (name: string): string[] => (values[name] ?? []).map(({ text }) => text);

  const lacking = ontology.required.filter((names) => !names.some((name) => values[name]));
  const loose = ontology.fields.filter((field) => {
    const first = assigned.find((one) => one.field === field);
    return isUsual(field) && first !== undefined && confidenceOf(first) < SURE;
  });
  const misnamed = ontology.fields.filter((field) => assigned.some((one) => one.field === field && isMisnamed(one)));
  const doubted = [...new Set([...loose, ...misnamed])];
  const toBeSeen: Doubt[] = [
    ...[...names].filter(([, { isGuess }]) => isGuess).map(([{ value }]) => partingDoubt(value)),
    ...(hasOnlyCoauthors(assigned) ? [{ code: "listing-only-coauthors" } as const] : []),
    ...(!evidence.taught && isBare({ draft, values: assigned }) ? [{ code: "listing-bare-entry" } as const] : []),
  ];
  const groups: ListingRecord["groups"] = {};
  for (const { group, name } of ontology.fields)
    if (group && values[name]) groups[group] = { ...groups[group], [name]: textsOf(name) };
  return {
    text: parts.map((part) => textOf(part.evidence.page, part)).join("\n"),
    ownText: textOf(page, own),
    extraction: {
      values,
      alternatives: {},
      confidence: round(chance * LACKING ** (lacking.length + misnamed.length) * (toBeSeen.length > 0 ? UNSURE : 1), 3),
      doubts: [
        ...lacking.map((names): Doubt => ({ code: "listing-lacks-field", field: names.join(" or ") })),
        ...doubted.map(({ name }): Doubt => ({ code: "listing-loose-field", field: name })),
        ...toBeSeen,
        ...(chance < DOUBTFUL && lacking.length + doubted.length === 0 ? [{ code: "listing-unlike" } as const] : []),
      ],
    },
    groups,
    spans: [own, ...factored, ...draft.offPage].map(sourceSpanOf),
    repairs: draft.repairs,
    measure: shownMeasureOf(draft, gauge),
    link: detailLink(page, draft.span),
    keys: ontology.keys
      .filter((names) => names.every((name) => values[name]))
      .map((names) => names.map((name) => `${name}=${fold(textsOf(name).join())}`).join(" ")),
  };
}

const sourceSpanOf = ({ evidence, start, end }: DraftPart): SourceSpan => ({ url: evidence.page.url, start, end });

/** Where a record and its values stand in the listing's markup. */
export function placesOfRecord({ span }: RecordDraft, assigned: Match[], page: Page): ListingRecord["places"] {
  const values: NonNullable<ListingRecord["places"]>["values"] = {};
  for (const [{ name }, matches] of groupBy(assigned, ({ field }) => field))
    values[name] = matches.map((match) => (match.page === page && !isInTitle(match) ? placeOf(page, match) : null));
  return { own: placesOf(page, span), values };
}

const confidenceOf = ({ weight }: Match): number => Math.min(1, round(Math.sqrt(Math.sqrt(weight / SURE)), 2));

const partingDoubt = (text: string): Doubt => ({ code: "listing-name-parting", text });

function valueOf(match: Match, parts: DraftPart[], name: Parted | undefined): Value {
  const confidence = confidenceOf(match);
  return {
    text: name?.text ?? match.value,
    printed: isInTitle(match) ? match.value : textOf(match.page, match),
    origin: originOf(match, parts),
    confidence: name?.isGuess ? Math.min(confidence, UNSURE) : confidence,
    doubts: [
      ...(confidence < SURE ? [{ code: "listing-loose-value" } as const] : []),
      ...(name?.isGuess ? [partingDoubt(match.value)] : []),
    ],
  };
}

/** Its span is counted in the record's text, which is its parts with a line break between them. */
function originOf(match: Match, parts: DraftPart[]): Value["origin"] {
  let offset = 0;
  for (const part of parts) {
    const start = offset + match.start - part.start;
    if (part.evidence.page === match.page && contains(part, match))
      return { rule: match.rule, span: { start, end: start + lengthOf(match) } };
    offset += lengthOf(part) + 1;
  }
  return { rule: match.rule };
}

const FIELD_IN_FORM = /\{(.*?)\}/g;
const fieldsIn = (form: string): string[] => Array.from(form.matchAll(FIELD_IN_FORM), ([found]) => found.slice(1, -1));

/** The first form whose fields all have values. A form of one field alone gives a value for each of that field's. */
function addDublinCore(values: Values, { dublinCore }: Ontology, text: string): void {
  for (const { element, forms } of dublinCore) {
    const form = forms.find((candidate) => fieldsIn(candidate).every((name) => values[name]));
    if (form === undefined) continue;
    const [first] = fieldsIn(form);
    const own = form === `{${first}}` && first && values[first];
    if (own) {
      values[element] = own.slice(0, SINGLE_FIELDS.has(element) ? 1 : undefined);
    } else {
      const filled = form.replace(FIELD_IN_FORM, (_, name: string) => values[name]![0]!.text);
      values[element] = [statedValue(filled, `the ontology's form "${form}"`)];
    }
  }
  values.title ??= [
    statedValue(text.replace(/\s+/g, " ").slice(0, LONGEST_STAND_IN_TITLE).trim(), "the record's first words"),
  ];
}
