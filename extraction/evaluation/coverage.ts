import { countBy, isNotNil } from "es-toolkit";

export interface CoveragePoint {
  documents: number;
  /** How many classes, the largest first, hold three quarters of them. A one-off counts as a class of its own. */
  classes: number;
}

const COVERED = 0.75;
const FIRST_POINT = 10;

/** The paper's curve. `classIds` has each document's class, in the order of arrival; the points double in size. */
export function coverageCurve(classIds: (string | null)[]): CoveragePoint[] {
  const sizes: number[] = [];
  for (let size = FIRST_POINT; size < classIds.length; size *= 2) sizes.push(size);
  if (classIds.length > 0) sizes.push(classIds.length);
  return sizes.map((documents) => ({ documents, classes: classesToCover(classIds.slice(0, documents)) }));
}

function classesToCover(classIds: (string | null)[]): number {
  const members = countBy(classIds.filter(isNotNil), (id) => id);
  const largestFirst = Object.values(members).sort((a, b) => b - a);
  let classes = 0;
  for (let covered = 0; covered < COVERED * classIds.length; classes++) covered += largestFirst[classes] ?? 1;
  return classes;
}
