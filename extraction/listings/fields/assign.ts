import { once } from "es-toolkit";
import type { ObjectSet, Ontology, RecordRecogniser } from "../../ontologies/model.ts";
import { remembered } from "../../remembered.ts";
import { byStart, contains, isSameSpan, lengthOf, overlaps, type Span, within } from "../../spans.ts";
import type { RecordDraft } from "../draft.ts";
import { readEntries, roleOf } from "../entries/read-entries.ts";
import { isHeading, type Node, type Phrase, textOf } from "../page/page.ts";
import type { PagePiece } from "../sites/boundaries.ts";
import { readCitation } from "./citation.ts";
import { type Evidence, isOpen } from "./evidence.ts";
import { GUESS, type Match } from "./matches.ts";
import type { Positions } from "./positions.ts";

/** What a match gains when its position holds its field in all the other records. */
const POSITION_BONUS = 0.5;
/** From this share of the records on, a position gives its field a value even where no pattern matches. */
const USUAL = 0.4;
/** What is said of such a value. */
const BY_POSITION = {
  weight: 0.45,
  labelled: false,
  foundBy: "position",
  rule: "where the other records have theirs",
} as const;
/** The least weight of a value. Below it, a match only helps to locate records. */
const LEAST_WEIGHT = 0.25;
/** Of two equal matches the earlier wins: this is lost over the length of a record. */
const LATENESS = 0.1;

const isCitation = ({ constants }: ObjectSet): boolean =>
  constants.some(({ finder }) => finder.kind === "record" && finder.name.startsWith("citation"));

/** An ontology's fields that are found by more than their patterns. */
const rolesIn = remembered(({ fields }: Ontology) => ({
  cited: new Set(fields.filter(isCitation)),
  positional: fields.filter(
    (field) => (isOpen(field) || field.type === "name") && field.max <= 1 && !isCitation(field) && !roleOf(field),
  ),
  recognisers: fields.flatMap((field) =>
    field.constants.flatMap((constant) =>
      constant.finder.kind === "record" ? { field, constant, name: constant.finder.name } : [],
    ),
  ),
}));

/** The values of a record's fields. A piece of text fills one field, and a single-valued field takes the best. */
export function assignFields(draft: RecordDraft, evidence: Evidence, positions: Positions): Match[] {
  const own = assignIn(draft.span, evidence, positions);
  const lacks = (values: Match[], { field }: Match): boolean =>
    !values.some((value) => value.field === field && value.weight > GUESS);
  const factored = draft.factored.filter((match) => match.field.factor === "owner" || lacks(own, match));
  const values = [
    ...factored,
    ...own.filter(({ field }) => field.factor === "owner" || !factored.some((match) => match.field === field)),
  ];
  for (const part of draft.offPage) {
    const missing = assignIn(part, part.evidence).filter((match) => !values.some(({ field }) => field === match.field));
    values.push(...missing);
  }
  return values;
}

function assignIn(span: Span, evidence: Evidence, positions?: Positions): Match[] {
  const found = within(evidence.candidates, span).filter(({ end, wide }) => end <= span.end || !wide);
  const { cited } = rolesIn(evidence.ontology);
  const taught = within(evidence.matches, span).filter(({ field }) => evidence.isTaught(field));
  const candidates = [
    // What reads the record as a whole knows better than a pattern which names are authors, and which words the title.
    ...found.filter(({ field, labelled }) => (!cited.has(field) || labelled) && !roleOf(field)),
    ...recognisedIn(span, found, evidence, positions),
    ...byPosition(span, found, evidence, positions),
  ]
    .filter(({ field }) => !evidence.isTaught(field))
    .map((match) => {
      const share = cited.has(match.field) ? 0 : (positions?.share(match, match.field) ?? 0);
      const rank = match.weight + POSITION_BONUS * share - (LATENESS * (match.start - span.start)) / lengthOf(span);
      return { match: share > USUAL && match.weight <= GUESS ? { ...match, weight: match.weight + 0.1 } : match, rank };
    })
    .filter(({ match }) => match.weight >= LEAST_WEIGHT)
    .sort((a, b) => b.rank - a.rank);

  const chosen: Match[] = [];
  for (const match of taught)
    if (chosen.filter(({ field }) => field === match.field).length < match.field.max) chosen.push(match);
  for (const { match } of candidates) {
    const others = chosen.filter(({ field }) => field === match.field);
    const isRepeat = (other: Match): boolean => other.value === match.value || overlaps(other, match);
    if (others.length >= match.field.max || others.some(isRepeat)) continue;
    if (!chosen.some((other) => excludes(other, match, cited))) chosen.push(match);
  }
  return chosen.sort(byStart);
}

/** A phrase may be a title and still hold a place. A year within a cited title is part of that title. */
function excludes(chosen: Match, match: Match, cited: Set<ObjectSet>): boolean {
  if (!overlaps(chosen, match) || chosen.field.type === "link" || match.field.type === "link") return false;
  if (cited.has(chosen.field) && chosen.field.average >= 1) return true;
  return chosen.wide === match.wide || isSameSpan(chosen, match);
}

/** The phrases that stand where the other records have a value, but that no pattern matched. */
function byPosition(span: Span, found: Match[], evidence: Evidence, positions?: Positions): Match[] {
  const matches: Match[] = [];
  if (!positions) return matches;
  for (const phrase of within(evidence.page.phrases, span)) {
    for (const field of rolesIn(evidence.ontology).positional) {
      if (positions.share(phrase, field) < USUAL || positions.isFixed(phrase)) continue;
      if (found.some((match) => match.field === field && match.weight > GUESS && overlaps(match, phrase))) continue;
      for (const match of evidence.read(field, phrase)) matches.push({ ...match, ...BY_POSITION });
    }
  }
  return matches;
}

/** The parts of all the records, which are read together. */
const entriesAt = remembered(({ entries }: Positions) =>
  remembered((evidence: Evidence) => new Map(readEntries(evidence, entries).map((parts, at) => [entries[at], parts]))),
);

function recognisedIn(span: Span, found: Match[], evidence: Evidence, positions?: Positions): Match[] {
  const { page, ontology, scanner } = evidence;
  const names = found.filter(({ field }) => field.type === "name");
  const cite = once(() => readCitation(page, span, names));
  const entry = once(
    () => (positions && entriesAt(positions)(evidence).get(span)) ?? readEntries(evidence, [span])[0]!,
  );
  const spansBy: Record<RecordRecogniser, (field: ObjectSet) => (PagePiece | undefined)[]> = {
    heading: () => [headingOf(span, evidence, positions)],
    "spare-phrase": (field) => sparePhrases(span, field, found, evidence, positions),
    "citation-title": () => [cite().title],
    "citation-authors": () => cite().authors,
    "citation-venue": () => [cite().venue],
    "entry-title": () => entry().title,
    "entry-authors": () => entry().authors,
    "entry-number": () => entry().number,
    "entry-date": () => entry().date,
    "entry-link": () => entry().link,
  };
  const matches: Match[] = [];
  for (const { field, constant, name } of rolesIn(ontology).recognisers) {
    if (!field.single && !roleOf(field) && found.some((match) => match.field === field && match.labelled)) continue;
    for (const one of spansBy[name](field)) {
      const match = one && scanner.accept({ start: one.start, end: one.end, text: one.text }, field, constant);
      if (match) matches.push({ ...match, wide: field.type === "text" });
    }
  }
  return matches;
}

const STANDS_OUT = new Set(["a", "b", "strong"]);

/** The record's heading, or else its first link or words in bold. */
function headingOf(span: Span, { page }: Evidence, positions?: Positions): Phrase | undefined {
  const phrases = within(page.phrases, span).filter(
    (phrase) => /\p{L}{2}/u.test(textOf(page, phrase)) && !positions?.isFixed(phrase),
  );
  const isIn = (phrase: Phrase, holds: (node: Node) => boolean): boolean => {
    for (let node: Node | undefined = phrase.node; node && contains(span, node); node = node.parent)
      if (holds(node)) return true;
    return false;
  };
  return (
    phrases.find((phrase) => isIn(phrase, isHeading)) ??
    phrases.find((phrase) => isIn(phrase, ({ tag }) => STANDS_OUT.has(tag)))
  );
}

/** Short phrases that start with a capital, differ from record to record, and that no other field has a claim to. */
function sparePhrases(
  span: Span,
  field: ObjectSet,
  found: Match[],
  { page }: Evidence,
  positions?: Positions,
): Phrase[] {
  const isClaimed = (phrase: Phrase): boolean =>
    found.some(
      (match) =>
        match.field !== field && overlaps(match, phrase) && (match.labelled || lengthOf(match) > lengthOf(phrase) / 2),
    );
  return within(page.phrases, span)
    .slice(0, 6)
    .filter((phrase) => /^(?!\p{L}+\.? \d+$)\p{Lu}[^:]*$/u.test(textOf(page, phrase)))
    .filter(
      (phrase) =>
        lengthOf(phrase) <= 60 &&
        !isClaimed(phrase) &&
        !positions?.isFixed(phrase) &&
        (positions?.count(phrase) ?? 0) > 1,
    );
}
