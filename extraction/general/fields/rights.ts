import { joinLines } from "../../values/words.ts";
import { type Candidate, candidateOn } from "../candidate.ts";
import { follow, pitch, type Sheet } from "../sheet.ts";

const STATEMENTS = [
  /approved for public release\W+(?:distribution (?:is )?unlimited)?/i,
  /creative commons (?:attribution|zero)[\p{L}\d .-]*?(?:licen[sc]e|international)|\bCC[ -]BY(?:-(?:NC|ND|SA))*(?: \d\.\d)?/iu,
  /(?:copyright\s*(?:©|\(c\))?|©)\s*(?=.{0,60}\b(?:19|20)\d\d\b).{4,120}?(?:(?<=\p{Ll}{3}|\d)\.(?= |$)|$)/iu,
];

/** Copyright notices, licences and distribution statements. */
export function rightsOn({ lines, page }: Sheet): Candidate[] {
  const verdict = { score: 2, rule: "a statement of rights", doubts: [] };
  return lines
    .filter((line) => /©|copyright|public release|creative|\bCC[ -]BY/i.test(line.text))
    .flatMap((line) => {
      const runsOn = !/©|copyright/i.test(line.text) && line.below && pitch(line, line.below) < 1.7;
      const passage = follow(line, "below", runsOn ? 2 : 1);
      const text = joinLines(passage.map((part) => part.text));
      const printed = STATEMENTS.map((pattern) => pattern.exec(text)?.[0]).find(Boolean);
      return printed ? [candidateOn(page, passage, "rights", [{ text: printed.trim(), printed }], verdict)] : [];
    });
}
