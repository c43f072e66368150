import type { Layout, Page } from "../layout/model.ts";
import { titlePageOf } from "../layout/text.ts";
import { isFront } from "../reading/front-matter.ts";
import type { Context } from "../values/house-form.ts";
import type { Field } from "../values/model.ts";
import { similarity } from "../values/text.ts";
import type { Candidate } from "./candidate.ts";
import { REFERENCES } from "./cues.ts";
import { abstractsOn, keywordsOn } from "./fields/abstract.ts";
import { peopleOnPage } from "./fields/creators.ts";
import { datesOn } from "./fields/date.ts";
import { identifiersOn } from "./fields/identifiers.ts";
import { bodiesOn } from "./fields/publisher.ts";
import { rightsOn } from "./fields/rights.ts";
import { titlesOn } from "./fields/title.ts";
import { typeOn } from "./fields/type.ts";
import { fromProperties, fromRunningHeads } from "./hints.ts";
import { type Sheet, type SheetLine, sheetOf } from "./sheet.ts";

/** What a candidate loses by standing on a later page: one like a title page, or one of running text. */
const LATER_PAGE: Partial<Record<Field, { cover: number; text: number }>> = {
  title: { cover: 1.5, text: 3 },
  creator: { cover: 1, text: 2.5 },
  date: { cover: 0.7, text: 3.5 },
  identifier: { cover: 1, text: 3.5 },
  publisher: { cover: 0.7, text: 2 },
  affiliation: { cover: 1, text: 3 },
  contributor: { cover: 0.3, text: 3 },
  type: { cover: 1, text: 3 },
};

/** A page that repeats the cover's title this closely is a title page, however much text follows. */
const SAME_TITLE = 0.9;

/** Every value that a document offers to someone who has never seen its layout. */
export function gatherCandidates(layout: Layout, context: Context): Candidate[] {
  const titlePage = titlePageOf(layout);
  const isRead = (page: Page): boolean => page.number >= titlePage.number && isFront(page);
  const sheets = layout.pages.filter(isRead).map(sheetOf);
  const found = sheets.map((sheet) => {
    const overleaf = sheets.find(({ page }) => page.number === sheet.page.number + 1);
    return { sheet, candidates: candidatesOn(sheet, overleaf, context) };
  });
  const title = titleAmong(found[0]?.candidates ?? []);
  const onPages = found.flatMap(({ sheet, candidates }) => {
    if (sheet.page === titlePage) return candidates;
    const isInnerTitlePage = !sheets[0]!.isDense && similarity(title, titleAmong(candidates)) > SAME_TITLE;
    const kind = isInnerTitlePage || !(sheet.isDense || listsReferences(sheet)) ? "cover" : "text";
    return candidates.map((candidate) => onLaterPage(candidate, sheet.page, kind));
  });
  return [...onPages, ...fromRunningHeads(sheets.slice(1)), ...fromProperties(layout.properties)];
}

function candidatesOn(sheet: Sheet, overleaf: Sheet | undefined, context: Context): Candidate[] {
  const titles = titlesOn(sheet);
  const title = likeliestLines(titles);
  const people = peopleOnPage(sheet, title);
  const byline = likeliestLines(people.filter(({ field }) => field === "creator"));
  const identifiers = identifiersOn(sheet, title);
  const numbers = identifiers.flatMap(({ readings }) => readings.map(({ text }) => text));
  return [
    ...titles,
    ...people,
    ...identifiers,
    ...datesOn(sheet, title, context.dateOrder),
    ...bodiesOn(sheet, title, byline, numbers),
    ...abstractsOn(sheet, byline, overleaf),
    ...keywordsOn(sheet),
    ...rightsOn(sheet),
    ...typeOn(sheet),
  ];
}

/** The first candidate's lines, which are the sheet's own, unless it is too unlikely to build on. */
function likeliestLines([best]: Candidate[]): readonly SheetLine[] {
  return best && best.score > -0.5 ? (best.lines as readonly SheetLine[]) : [];
}

function titleAmong(candidates: Candidate[]): string {
  const lines = likeliestLines(candidates.filter(({ field }) => field === "title"));
  return lines.map(({ text }) => text).join(" ");
}

/** Citations are too full of capitals and figures to pass for prose, and each has a date that is not the work's. */
const listsReferences = ({ lines }: Sheet): boolean => lines.some(({ folded }) => REFERENCES.test(folded));

function onLaterPage(candidate: Candidate, page: Page, kind: "cover" | "text"): Candidate {
  const loss = LATER_PAGE[candidate.field]?.[kind] ?? 0;
  const doubts =
    loss > 1 ? [...candidate.doubts, `It is on page ${page.number}, not the title page.`] : candidate.doubts;
  return { ...candidate, score: candidate.score - loss, doubts };
}
