import { splitAt } from "../../../common/non-empty.ts";
import { readPageWith } from "../../listings/choose.ts";
import type { Match } from "../../listings/fields/matches.ts";
import { houseName } from "../../listings/fields/typed-values.ts";
import { readPage } from "../../listings/page/page.ts";
import type { Rearranged } from "../../listings/repairs/rearrange.ts";
import { groupBy, shareOf } from "../../lists.ts";
import { learnOntology } from "../../ontologies/learning/learn.ts";
import { plainForm } from "../../ontologies/learning/occurrences.ts";
import type { OntologySource } from "../../ontologies/model.ts";
import { fold, foldWords, similarity } from "../../values/text.ts";
import type { LabelledPage } from "./labelled-page.ts";

/** A page as one ontology reads it. */
export interface OntologyTrial {
  labelled: LabelledPage;
  ontology: string;
  isLearned: boolean;
  fits: boolean;
  /** None, where the ontology is for other sites alone. */
  reading: Rearranged | undefined;
}

const EXAMPLES = 3;

function isSame({ field, value }: Match, wanted: string): boolean {
  if (field.type === "link") return fold(value).endsWith(fold(wanted));
  if (field.type === "name") return foldWords(wanted).includes(foldWords(splitAt(houseName(value), ",")[0]));
  if (field.type !== "text") return plainForm(field.type, wanted, "month-first")?.startsWith(value) ?? false;
  return similarity(value, wanted) > 0.85 || fold(value).includes(fold(wanted)) || fold(wanted).includes(fold(value));
}

/** Whether a record is one of the page's, with no wrong value in a field that is labelled. */
export function isRight(values: Match[], { records }: LabelledPage): boolean {
  return records.some((record) => {
    const labelled = values.filter(({ field }) => record[field.name]);
    const found = shareOf(Object.keys(record), (name) => labelled.some(({ field }) => field.name === name));
    return found > 0.5 && labelled.every((match) => record[match.field.name]?.some((wanted) => isSame(match, wanted)));
  });
}

/** An ontology for each site of no shipped domain that has several labelled pages, learned from the first. */
async function learnedAmong(pages: LabelledPage[]): Promise<[LabelledPage, OntologySource][]> {
  const taught = pages.filter(({ ontology, records }) => !ontology && records.length > 0);
  const learned: [LabelledPage, OntologySource][] = [];
  for (const [name, [first, second]] of groupBy(taught, ({ site }) => site)) {
    if (!second) continue;
    const records = first.records
      .slice(0, EXAMPLES)
      .map((record) =>
        Object.fromEntries(Object.entries(record).map(([field, texts]) => [field, texts.map((text) => ({ text }))])),
      );
    const { source } = await learnOntology({ name, pages: [{ page: first.page, records }] });
    learned.push([first, { name, source }]);
  }
  return learned;
}

/** Every page, read with each shipped ontology, and with each that was learned from another page. */
export async function trialsOf(pages: LabelledPage[], shipped: OntologySource[]): Promise<OntologyTrial[]> {
  const learned = await learnedAmong(pages);
  return pages.flatMap((labelled) => {
    const page = readPage(labelled.page);
    const trial = (source: OntologySource, isLearned: boolean): OntologyTrial => ({
      labelled,
      ontology: source.name,
      isLearned,
      fits: source.name === (isLearned ? labelled.site : labelled.ontology),
      reading: readPageWith(page, source, { chosen: false }),
    });
    return [
      ...shipped.map((source) => trial(source, false)),
      ...learned.filter(([first]) => first !== labelled).map(([, source]) => trial(source, true)),
    ];
  });
}
