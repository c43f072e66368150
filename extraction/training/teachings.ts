import type { NonEmpty } from "../../common/non-empty.ts";
import { groupBy } from "../lists.ts";
import { extract } from "../metadata/extract.ts";
import type { Models } from "../metadata/models.ts";
import { constantsAmong } from "../templates/learning/constants.ts";
import type { Example } from "../templates/learning/examples/example.ts";
import { learn } from "../templates/learning/learn.ts";
import type { Extraction } from "../values/model.ts";
import type { Labelled } from "./document.ts";
import { rotated } from "./turns.ts";

const SMALLEST_CLASS = 6;

/** Which members of a series are its examples: so many, after skipping `shift`. */
export interface Teaching {
  examples: number;
  shift: number;
}

export const TEACHINGS: Teaching[] = [1, 2, 3].flatMap((examples) =>
  [0, 1, 2, 3, 4].map((shift) => ({ examples, shift })),
);

/** The series that are large enough to be taught, each in the order of its labels. */
export function classesAmong(documents: Labelled[]): NonEmpty<Labelled>[] {
  const inSeries = documents.filter(({ series }) => series);
  const classes = groupBy(inSeries, ({ folder, source, series }) => `${folder} ${source} ${series}`);
  return [...classes.values()].filter(({ length }) => length >= SMALLEST_CLASS);
}

/** Teaches a class as `recto learn` does without uncorrected files, and reads its other members. */
export function teachAndRead(
  members: Labelled[],
  { examples: count, shift }: Teaching,
  models: Models,
): Map<Labelled, Extraction> {
  const inTurn = rotated(members, shift);
  const examples = inTurn.slice(0, count).map(exampleOf);
  const { xml } = learn({ examples, constants: constantsAmong(examples) }, models);
  return new Map(inTurn.slice(count).map((one) => [one, extract({ layout: one.layout, template: xml }, models)]));
}

/** What a line of examples would say: one title and one number, and nothing of what is not printed. */
export function exampleOf({ file, layout, values }: Labelled): Example {
  const { title, creator, date, identifier, publisher, abstract } = values;
  const given = { title: title?.slice(0, 1), creator, date, identifier: identifier?.slice(0, 1), publisher, abstract };
  return { name: file, layout, values: Object.fromEntries(Object.entries(given).filter(([, texts]) => texts?.length)) };
}
