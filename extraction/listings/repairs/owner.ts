import type { ObjectSet } from "../../ontologies/model.ts";
import { type Span, within } from "../../spans.ts";
import { isOrganisation } from "../../values/names/organisations.ts";
import { foldWords, lastWord } from "../../values/text.ts";
import { type RecordDraft, type Gauge, withFactored } from "../draft.ts";
import { DITTO } from "../fields/citation.ts";
import type { Match } from "../fields/matches.ts";
import { personAt } from "../fields/name-lists.ts";
import { type Page, textOf } from "../page/page.ts";

/** Gives records the people whom a list names only once: by ditto marks, or as the owner of the page. */
export function distributePeople(drafts: RecordDraft[], gauge: Gauge): RecordDraft[] {
  const { page, ontology, matches } = gauge.evidence;
  const field = ontology.fields.find(({ factor }) => factor === "owner");
  if (!field) return drafts;
  const give = (draft: RecordDraft, people: Match[], from: string): RecordDraft =>
    withFactored(draft, people, `${field.name} from ${from}.`, gauge);

  let previous: Match[] = [];
  const withDittos = drafts.map((draft) => {
    if (DITTO.test(textOf(page, draft.span)) && previous.length > 0) return give(draft, previous, "the record above");
    const named = within(matches, draft.span).filter((match) => match.field === field);
    // Only the names that open it: editors follow later.
    previous = named.filter((match, at) => match.start - (named[at - 1]?.end ?? draft.span.start) < 8);
    return draft;
  });

  const owner = ownerOf(page, field, drafts[0]?.span.start ?? 0);
  if (!owner) return withDittos;
  const naming = withDittos.filter((draft) => mentions(draft, owner));
  if (naming.length > drafts.length / 4) return withDittos;
  return withDittos.map((draft) => (naming.includes(draft) ? draft : give(draft, [owner], "the page's heading")));
}

/** The person whom both the page's title and its top name. */
export function ownerOf(page: Page, field: ObjectSet, listStart: number): Match | undefined {
  const owner = [...page.headings, ...page.phrases.slice(0, 3)]
    .filter(({ start }) => start < listStart)
    .flatMap(({ start, end }) => personAt(page.text.slice(0, end), start) ?? [])
    .find((span) => page.title.includes(textOf(page, span)) && !isOrganisation(textOf(page, span)));
  return owner && ownerMatch(page, field, owner, textOf(page, owner), "the owner of the page");
}

export function ownerMatch(page: Page, field: ObjectSet, span: Span, value: string, rule: string): Match {
  return { ...span, page, field, value, weight: 1, foundBy: "owner", rule, wide: false, labelled: false };
}

export function mentions({ span }: RecordDraft, { page, value }: Match): boolean {
  return foldWords(textOf(page, span))
    .split(" ")
    .includes(lastWord(foldWords(value)));
}
