import { bylineText } from "../../layout/byline.ts";
import { readValues } from "../../values/house-form.ts";
import { parseName } from "../../values/names.ts";
import { namePlausibility } from "../../values/plausibility.ts";
import { foldWords } from "../../values/text.ts";
import { type Candidate, candidateOn } from "../candidate.ts";
import * as cue from "../cues.ts";
import { nameScore } from "../roles.ts";
import { type Sheet, type SheetLine, follow, labelOf, pitch } from "../sheet.ts";

/** Whether a label says that a line's people supervised, approved, edited or governed. */
export function isOtherPerson(line: SheetLine): boolean {
  if (line.above?.role === "by" || cue.BY_FIRST.test(line.folded)) return false;
  const namesPart = (other: SheetLine): boolean =>
    cue.OTHERS_FOLLOW.test(other.folded) || cue.EDITOR.test(other.folded);
  if (namesPart(line) || cue.OFFICE.test(line.folded)) return true;
  const label = labelOf(line);
  if (label && (namesPart(label) || cue.OFFICE.test(label.folded))) return true;
  const { below } = line;
  const isCaption = below && below.role !== "names" && !/:/.test(below.text) && pitch(line, below) < 1.7;
  if (isCaption && cue.OFFICE.test(below.folded) && nameScore(below) < 0.5) return true;
  // A heading such as "Committee:" governs all the names under it.
  for (const other of follow(line.above, "above", 10)) {
    if (other.role === "by" || other.role === "prose") return false;
    if (namesPart(other) && other.words.length <= 7 && !cue.SUBMISSION.test(other.folded)) return true;
    if (other.role === "names" && cue.OFFICE.test(other.folded)) return true;
  }
  return false;
}

/** Strips "Supervisor:" and "Supervised by" from before a name. */
const PART = /^.*?(?::| by| von| par| of(?= Prof| Dr))\s+/i;

const OFFICIAL = /secretary|administrator|minister|governor|director|contact|corresp|attn/;
const IN_GOVERNMENT = /^(?:acting |deputy |under )?(?:secretary|administrator|minister|governor)\b/;

/** "Chief Engineer" has the shape of a name. Dean and Head are names as well as offices. */
const isOffice = (name: string): boolean => cue.OFFICE.test(foldWords(name).replace(/\b(?:dean|head)\b/g, ""));

/** The people who had another part in the work. `weighed` are the lines that may hold names. */
export function contributorsAmong(weighed: SheetLine[], sheet: Sheet): Candidate[] {
  const labelled = sheet.lines.filter(
    (line) => line.role !== "prose" && (cue.OTHERS_FOLLOW.test(line.folded) || cue.EDITOR.test(line.folded)),
  );
  // The head of an agency is on its covers by office, and had no part in the work.
  const isOfficial = (line: SheetLine): boolean =>
    OFFICIAL.test(line.folded) || (!labelled.includes(line) && IN_GOVERNMENT.test(line.below?.folded ?? ""));
  return [...new Set([...weighed.filter(isOtherPerson), ...labelled])]
    .filter((line) => !isOfficial(line))
    .flatMap((line) => {
      const people = readValues("contributor", bylineText(line).replace(PART, "")).filter(({ text }) => {
        const name = parseName(text);
        return name && !name.corporate && namePlausibility(name) >= 0.7 && !isOffice(text);
      });
      const verdict = {
        score: sheet.isScan ? 0.5 : 1.5,
        rule: "named as a supervisor, examiner or editor",
        doubts: [],
      };
      return people.map((name) => candidateOn(sheet.page, [line], "contributor", [name], verdict));
    });
}
