import { joinTexts } from "../../values/text.ts";
import { REFERENCES } from "../../words/cues.ts";
import type { Front } from "../front.ts";
import { type LabelledLine, labelLines } from "../labeller/lines.ts";
import { labelWords } from "../labeller/words.ts";
import type { Models } from "../models.ts";
import { isLabelledOther } from "../people.ts";
import type { PageLine } from "../prepared-page.ts";
import { type Candidate, textOf } from "./candidate.ts";
import { abstractsOn, withoutTranslatedAbstracts } from "./fields/abstract.ts";
import { affiliationsOn } from "./fields/affiliation.ts";
import { translationsOn } from "./fields/alternative.ts";
import { bylinesOn } from "./fields/byline.ts";
import { contributorsOn } from "./fields/contributor.ts";
import { datesOn } from "./fields/date.ts";
import { identifiersOn } from "./fields/identifier.ts";
import { languagesOf } from "./fields/language.ts";
import { publishersOn } from "./fields/publisher.ts";
import { rightsOn } from "./fields/rights.ts";
import { keywordsOn } from "./fields/subject.ts";
import { titlesOn } from "./fields/title.ts";
import { typesOn } from "./fields/type.ts";
import { fromProperties, fromRunningHeads } from "./hints.ts";
import type { Landmarks } from "./placing.ts";
import { fromShipped } from "./templates.ts";

/** Every value that a document offers to someone who has never seen its layout. */
export function gatherCandidates(front: Front, models: Models): Candidate[] {
  const lines = withoutOthers(labelLines(front, models));
  const words = labelWords(lines, front, models);
  const settings = front.pages.map((page) => {
    const own = lines.filter((one) => one.page === page);
    const ownWords = words.filter(({ token }) => page.lines.includes(token.line));
    const candidates = [...titlesOn(page, front, own), ...bylinesOn(page, front, own, ownWords)];
    return { page, candidates, title: markedLines(candidates, "title"), byline: markedLines(candidates, "creator") };
  });
  const titleText = joinTexts(settings.find(({ title }) => title.length > 0)?.title ?? []);
  return withoutTranslatedAbstracts([
    ...settings.flatMap(({ candidates, ...landmarks }) => [
      ...candidates,
      ...othersOn({ ...landmarks, front, titleText }),
    ]),
    ...front.pages.slice(1).flatMap(fromRunningHeads),
    ...languagesOf(front, titleText),
    ...fromProperties(front.layout.properties, titleText),
    ...fromShipped(front),
  ]);
}

/** What a page says outright is not weighed. Only where it names nobody else may its editors stand as the creators. */
function withoutOthers(lines: LabelledLine[]): LabelledLine[] {
  const isOther = ({ line, byline }: LabelledLine): boolean => byline > 0.01 && isLabelledOther(line);
  const hasAuthors = lines.some((one) => one.byline > 0.5 && !isOther(one));
  return hasAuthors ? lines.map((one) => (isOther(one) ? { ...one, byline: 0 } : one)) : lines;
}

/** The lines that the labeller takes for a page's title or byline, if it is sure enough to place other values by them. */
function markedLines(candidates: Candidate[], field: "title" | "creator"): readonly PageLine[] {
  const marked = candidates.find((one) => one.field === field && one.witness === "labeller");
  const isSure = field === "creator" || (marked?.evidence["for: set like a title"] ?? 0) > 0.2;
  return marked && isSure ? (marked.lines as readonly PageLine[]) : [];
}

function othersOn(landmarks: Landmarks): Candidate[] {
  const { page, front } = landmarks;
  // Each citation has a date, a number and a publisher that are not the work's.
  const isOfReferences = page !== front.pages[0] && page.lines.some(({ folded }) => REFERENCES.test(folded));
  if (isOfReferences) return [...abstractsOn(landmarks), ...keywordsOn(landmarks)];
  const identifiers = identifiersOn(landmarks);
  const numbers = identifiers.filter(({ field }) => field === "identifier").map(textOf);
  return [
    ...identifiers,
    ...translationsOn(landmarks.page, landmarks.title),
    ...datesOn(landmarks),
    ...publishersOn(landmarks, numbers),
    ...affiliationsOn(landmarks),
    ...contributorsOn(landmarks),
    ...abstractsOn(landmarks),
    ...keywordsOn(landmarks),
    ...rightsOn(landmarks),
    ...typesOn(landmarks, numbers),
  ];
}
