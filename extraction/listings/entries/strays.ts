import { contains, spanAt, within } from "../../spans.ts";
import type { Assigned } from "../draft.ts";
import type { Evidence } from "../fields/evidence.ts";
import type { Match } from "../fields/matches.ts";
import { isDocumentLink } from "../fields/recognisers.ts";
import { textOf } from "../page/page.ts";
import { roleOf } from "./read-entries.ts";

const titleIn = ({ values }: Assigned): Match | undefined => values.find(({ field }) => roleOf(field) === "title");

function markupOf({ page, start }: Match): string {
  const node = spanAt(page.phrases, start)?.node;
  return `${node?.tag}.${node?.className}`;
}

/**
 * Tells the sparse entries of an index from the menus and notes that share their markup. An entry has its title set
 * as the others have, and either the page calls that a title, or it has more to it than a link.
 */
export function entryTest(others: Assigned[], { labelled }: Evidence): (stray: Assigned) => boolean {
  const usual = new Set(others.flatMap((one) => titleIn(one) ?? []).map(markupOf));
  return (stray) => {
    const title = titleIn(stray);
    if (!title || !usual.has(markupOf(title))) return false;
    const { span } = stray.draft;
    return (
      within(labelled, span).some(({ field }) => field === title.field) ||
      stray.values.some((match) => match !== title && match.field.type !== "link" && contains(span, match))
    );
  };
}

/** Whether an entry of an index says no more of itself than an item of a menu does: some words, and where they lead. */
export function isBare(entry: Assigned): boolean {
  const title = titleIn(entry);
  if (!title) return false;
  return entry.values.every((match) =>
    match.field.type === "link"
      ? !isDocumentLink(match.value, textOf(match.page, match))
      : match === title || !contains(entry.draft.span, match),
  );
}

/** Tells the banners and menus around an index from its entries, where those have more to them or are set otherwise. */
export function furnitureTest(all: Assigned[]): (entry: Assigned) => boolean {
  const full = all.filter((entry) => !isBare(entry));
  const usual = new Set(full.flatMap((entry) => titleIn(entry) ?? []).map(markupOf));
  const areMostFull = full.length > all.length / 2;
  return (entry) => {
    const title = titleIn(entry);
    return areMostFull && title !== undefined && isBare(entry) && !usual.has(markupOf(title));
  };
}
