import { isOrganisation } from "../../values/organisations.ts";
import { type Candidate, candidateOn } from "../candidate.ts";
import { type Sheet, type SheetLine, follow, pitch } from "../sheet.ts";

/** The lines of addresses that hang under each line of the byline. */
export function affiliationLines(byline: readonly SheetLine[]): SheetLine[] {
  const lines = byline.flatMap((name) => {
    const under = follow(name.below, "below", 8);
    const end = under.findIndex(
      (line) =>
        !["organisation", "place", "contact", "text"].includes(line.role) || pitch(line.above ?? name, line) > 3.2,
    );
    return end < 0 ? under : under.slice(0, end);
  });
  return [...new Set(lines)];
}

export function affiliationsIn(line: SheetLine, { page }: Sheet): Candidate[] {
  const verdict = { score: 1.5, rule: "under the authors", doubts: [] };
  return line.words
    .map((word) => (word.raised ? ";" : word.text))
    .join(" ")
    .split(";")
    .map((part) => part.replace(/\S+@\S+|^[\s\d*∗†‡§,]+|[\s,]+$/g, ""))
    .filter(isOrganisation)
    .map((printed) => candidateOn(page, [line], "affiliation", [{ text: printed, printed }], verdict));
}
