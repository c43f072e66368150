import { isUsual, RecordMeasure } from "../../ontologies/measure.ts";
import type { Example } from "../../ontologies/model.ts";
import type { Span } from "../../spans.ts";
import { locateChunks } from "../cutting/chunks.ts";
import { type Assigned, type RecordDraft, draftOf, type Gauge, shownMeasureOf } from "../draft.ts";
import { roleOf } from "../entries/read-entries.ts";
import { entryTest, furnitureTest } from "../entries/strays.ts";
import { assignFields } from "../fields/assign.ts";
import type { Evidence } from "../fields/evidence.ts";
import { GUESS } from "../fields/matches.ts";
import { Positions } from "../fields/positions.ts";
import type { Discarded } from "../model.ts";
import { textOf } from "../page/page.ts";
import { withOwner } from "./coauthors.ts";
import { Sieve } from "./discard.ts";
import {
  distributeHeadings,
  distributeLent,
  distributeSpanning,
  distributeSubject,
  headingValues,
} from "./distribute.ts";
import { divideJoined } from "./divide.ts";
import { mergeSplit } from "./merge.ts";
import { type Linked, pullInOffPage } from "./off-page.ts";
import { distributePeople } from "./owner.ts";

export interface Rearranged {
  gauge: Gauge;
  cut: string;
  threshold: number;
  records: Assigned[];
  discarded: (Discarded & { span: Span })[];
  wanted: string[];
  /** The share of the page's chunks that were read. */
  shareRead: number;
}

const LONGEST_DISCARDED_TEXT = 2000;
const TOO_LITTLE = "It has the records' markup, and too little of what they say.";
const FURNITURE = "It is set otherwise than the entries, and has no author, date, number or document.";
/** So many entries show where a stray's parts would stand. */
const MOST_MODELS = 20;

/** Locates a page's records and climbs the measure through the paper's five repairs. It reads the first `most` chunks. */
export function rearrange(evidence: Evidence, decisions: Example[], linked: Linked, most = Infinity): Rearranged {
  const gauge = { evidence, measure: new RecordMeasure(evidence.ontology) };
  const sieve = new Sieve(gauge, decisions);
  const { how, chunks, strays } = evidence.taught
    ? { how: `by the rules for ${evidence.taught.site.name}`, chunks: evidence.taught.chunks, strays: [] }
    : locateChunks(gauge);
  const located = chunks.slice(0, most).map(draftOf);
  const headings = evidence.taught ? new Set() : headingsAmong(located, gauge);
  const isHeading = (draft: RecordDraft): boolean => headings.has(draft);

  const whole = mergeSplit(
    located,
    (draft) => isHeading(draft) || sieve.isSmallPrint(draft) || sieve.markIn(draft) !== undefined,
    gauge,
  ).flatMap((draft) => (isHeading(draft) ? draft : divideJoined(draft, gauge)));
  const titles = evidence.ontology.fields.filter((field) => roleOf(field) === "title").map(({ index }) => index);
  // No pattern finds the parts of an index's entry, so a stray may yet prove to be one.
  const isHopeful = (stray: RecordDraft): boolean => titles.length > 0 || sieve.decisionOn(stray) === true;
  const strayDrafts = chunks.length > most ? [] : strays.map(draftOf);
  const hopeful = strayDrafts.filter(isHopeful);
  const strayStarts = new Set(hopeful.map(({ span }) => span.start));
  const all = [...whole, ...hopeful].sort((a, b) => a.span.start - b.span.start);
  const completed = distributePeople(
    distributeSubject(
      distributeHeadings(distributeSpanning(distributeLent(all, gauge), gauge), isHeading, gauge),
      gauge,
    ),
    gauge,
  );
  const wanted = new Set<string>();
  const drafts = completed.map((draft) =>
    evidence.count(draft.span) > 0 ? pullInOffPage(draft, linked, wanted, gauge) : draft,
  );

  const isStray = ({ span }: RecordDraft): boolean => strayStarts.has(span.start);
  const spansIf = (filled: number[]): Span[] =>
    drafts.filter((draft) => !isStray(draft) && !sieve.objection(draft, filled)).map(({ span }) => span);
  const positions = new Positions(evidence, spansIf([]), titles.length > 0 ? spansIf(titles) : []);
  // Strays are read in the light of the entries, and have no say in how those are read.
  const models = positions.entries.slice(0, MOST_MODELS);
  const straySpans = drafts.filter(isStray).map(({ span }) => span);
  const strayPositions = new Positions(evidence, models, [...models, ...straySpans]);
  const assigned = withOwner(
    drafts.map((draft) => ({
      draft,
      values: assignFields(draft, evidence, isStray(draft) ? strayPositions : positions),
    })),
    gauge,
  );
  const listed = assigned.filter(({ draft }) => !isStray(draft));
  const isEntry = entryTest(listed, evidence);
  const isFurniture = furnitureTest(listed);
  const result: Rearranged = {
    gauge,
    cut: how,
    threshold: sieve.threshold,
    records: [],
    discarded: [],
    wanted: [...wanted],
    shareRead: chunks.length > most ? most / chunks.length : 1,
  };
  const discard = (draft: RecordDraft, reason: string): void => {
    const text = textOf(evidence.page, draft.span).slice(0, LONGEST_DISCARDED_TEXT);
    result.discarded.push({ text, measure: shownMeasureOf(draft, gauge), reason, span: draft.span });
  };
  for (const { draft, values } of assigned) {
    const filled = values.filter(({ weight }) => weight > GUESS + 0.1).map(({ field }) => field.index);
    const reason = sieve.objection(draft, filled);
    if (reason !== undefined) discard(draft, reason);
    else if (isStray(draft) && !sieve.decisionOn(draft) && !isEntry({ draft, values })) discard(draft, TOO_LITTLE);
    else if (!evidence.taught && !sieve.decisionOn(draft) && isFurniture({ draft, values })) discard(draft, FURNITURE);
    else result.records.push({ draft, values });
  }
  for (const draft of strayDrafts) if (!isHopeful(draft)) discard(draft, sieve.objection(draft) ?? TOO_LITTLE);
  result.discarded.sort((a, b) => a.span.start - b.span.start);
  return result;
}

/** A chunk that is just one value heads the next. One of two values does if the next names a record, and repeats neither. */
function headingsAmong(drafts: RecordDraft[], gauge: Gauge): Set<RecordDraft> {
  const { evidence } = gauge;
  const isHeading = ({ span }: RecordDraft, next: RecordDraft | undefined): boolean => {
    if (!next) return false;
    const values = headingValues(span, gauge);
    if (values.length < 2) return values.length === 1;
    const following = evidence.vector(next.span);
    // If the next chunk does not name a record, these values are the opening of that record.
    const isNextNamed = evidence.ontology.fields.some(
      (field) => field.type === "text" && field.max === 1 && isUsual(field) && following[field.index],
    );
    return isNextNamed && values.every(({ field }) => !following[field.index]);
  };
  return new Set(drafts.filter((draft, at) => isHeading(draft, drafts[at + 1])));
}
