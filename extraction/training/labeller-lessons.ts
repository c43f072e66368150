import { type Front, frontOf } from "../metadata/front.ts";
import { type LineLabel, type LabelledLine } from "../metadata/labeller/lines.ts";
import type { LabelledWord } from "../metadata/labeller/words.ts";
import { isInMargin, type PreparedPage } from "../metadata/prepared-page.ts";
import { remembered } from "../remembered.ts";
import type { Labelled } from "./document.ts";
import { type LocatedLines, locateNames, type LocatedNames, locateTitle } from "./locate.ts";
import { type Question, yesOrNo } from "./question.ts";

interface Places {
  title: LocatedLines;
  byline: LocatedNames;
}

const NOWHERE = { lines: [], unsure: [], names: [] };

/** Where each page has the document's title and byline. A copy in a running head is neither. */
const placesIn = remembered((document: Labelled): Map<PreparedPage, Places> => {
  const front: Front = frontOf(document.layout);
  const places = new Map<PreparedPage, Places>();
  for (const page of front.pages) {
    const title = locateTitle(document.values.title?.[0] ?? "", page);
    const byline = locateNames(document.values.creator ?? [], page);
    const isHead = ({ lines }: LocatedLines): boolean =>
      page !== front.pages[0] &&
      page.isDense &&
      lines.every((line) => isInMargin(line, page) && line.size < 1.15 * page.usualSize);
    const hasTitle = title.lines.length > 0 && !isHead(title);
    const isMention = page !== front.pages[0] && page.isDense && !hasTitle;
    places.set(page, { title: isHead(title) ? NOWHERE : title, byline: isMention ? NOWHERE : byline });
  }
  return places;
});

/** Whether a label was found at all, or is known not to be printed. Otherwise the document teaches nothing of it. */
function isKnown(document: Labelled, label: LineLabel): boolean {
  const isLacked = label === "byline" && document.values.creator?.length === 0;
  return isLacked || [...placesIn(document).values()].some((places) => places[label].lines.length > 0);
}

export function lineQuestions(document: Labelled, lines: LabelledLine[], label: LineLabel): Question[] {
  if (!isKnown(document, label)) return [];
  return lines.flatMap(({ line, page, row }) => {
    const { lines: own, unsure } = placesIn(document).get(page)![label];
    return own.includes(line) || !unsure.includes(line) ? yesOrNo(row, own.includes(line)) : [];
  });
}

/** Whether each word is in a name, and whether each word that is in one begins it. */
export function wordQuestions(document: Labelled, words: LabelledWord[]): Record<"inName" | "begins", Question[]> {
  const bylines = [...placesIn(document).values()].map(({ byline }) => byline);
  const names = bylines.flatMap((byline) => byline.names);
  const unsure = new Set(bylines.flatMap(({ unsure: some, lines }) => some.filter((line) => !lines.includes(line))));
  const known = isKnown(document, "byline") ? words.filter(({ token }) => !unsure.has(token.line)) : [];
  const inNames = new Set(names.flat());
  const firsts = new Set(names.map(([first]) => first));
  return {
    inName: known.map(({ token, row }) => yesOrNo(row, inNames.has(token))),
    begins: known.filter(({ token }) => inNames.has(token)).map(({ token, row }) => yesOrNo(row, firsts.has(token))),
  };
}
