import type { ObjectSet } from "../../ontologies/model.ts";
import { isOrganisation } from "../../values/names/organisations.ts";
import { firstWord } from "../../values/text.ts";
import { isGivenName } from "../../words/proper-names.ts";
import { type Assigned, type Gauge, withFactored } from "../draft.ts";
import { without } from "../entries/entry.ts";
import { roleOf } from "../entries/read-entries.ts";
import type { Match } from "../fields/matches.ts";
import { personAt } from "../fields/name-lists.ts";
import { type Page, textOf } from "../page/page.ts";
import { mentions, ownerMatch, ownerOf } from "./owner.ts";

const WITH = String.raw`(?<![\p{L}.])(?:[Ww]ith|w/|[Cc]o-?authors?|[Mm]it|[Aa]vec|[Cc]o[nm]|[Mm]et):? `;
const ENDS_IN_WITH = new RegExp(`${WITH}$`, "u");
const WITH_ANYBODY = new RegExp(WITH, "u");
const LONGEST_WITH = 14;

const isOfAuthors = (field: ObjectSet): boolean => field.factor === "owner" || roleOf(field) === "authors";

/** Whether a record's authors are only those who wrote it "with" somebody whom it does not name. */
export function hasOnlyCoauthors(values: Match[]): boolean {
  const first = values.find(({ field }) => isOfAuthors(field));
  return (
    first !== undefined &&
    ENDS_IN_WITH.test(first.page.text.slice(Math.max(0, first.start - LONGEST_WITH), first.start))
  );
}

/** Co-authors whose names were not made out must not leave the owner as the only author. */
function namesNobody({ draft, values }: Assigned): boolean {
  const title = values.find(({ field }) => roleOf(field) === "title");
  return (
    title !== undefined && !without([draft.span], [title]).some((rest) => WITH_ANYBODY.test(textOf(title.page, rest)))
  );
}

/** A site's banner is no part of the page's text, so its owner may be left only in a title: "Papers – Ada Quill". */
function ownerInTitle(page: Page, field: ObjectSet): Match | undefined {
  const [value, ...others] = page.title
    .split(/ [-–—|·] |: /)
    .filter((part) => personAt(part, 0)?.end === part.length && isGivenName(firstWord(part)) && !isOrganisation(part));
  if (!value || others.length > 0) return undefined;
  return ownerMatch(page, field, { start: 0, end: 0 }, value, "the page's title");
}

/**
 * On a person's own page, "with Ada Quill" leaves that person out, and a work that names nobody is theirs alone.
 * A name in the heading is not enough: a list of one's students' theses has that too.
 */
export function withOwner(all: Assigned[], gauge: Gauge): Assigned[] {
  const { page, ontology } = gauge.evidence;
  const field = ontology.fields.find(isOfAuthors);
  const named = new Set(all.filter(({ values }) => values.some((match) => match.field === field)));
  const joint = new Set([...named].filter(({ values }) => hasOnlyCoauthors(values)));
  const [first] = named;
  if (!field || !first || joint.size <= named.size / 2) return all;
  const owner = ownerOf(page, field, first.draft.span.start) ?? ownerInTitle(page, field);
  if (!owner) return all;
  return all.map((one) => {
    const { draft, values } = one;
    const isTheirs = joint.has(one) || (joint.size > 1 && !named.has(one) && namesNobody(one));
    if (!isTheirs || mentions(draft, owner)) return one;
    const note = `${field.name} from ${owner.rule}.`;
    return { draft: withFactored(draft, [owner], note, gauge), values: [owner, ...values] };
  });
}
