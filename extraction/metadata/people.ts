import { remembered } from "../remembered.ts";
import * as cue from "../words/cues.ts";
import { nameScore } from "./roles.ts";
import { follow, labelOf, pitch, type SheetLine } from "./sheet.ts";

export const namesPart = ({ folded }: SheetLine): boolean => cue.OTHERS_FOLLOW.test(folded) || cue.EDITOR.test(folded);

/** Whether a label says that a line's people supervised, approved, edited or governed. */
export const isOtherPerson = remembered((line: SheetLine): boolean => {
  if (line.above?.role === "by" || cue.BY_FIRST.test(line.folded)) return false;
  if (namesPart(line) || cue.OFFICE.test(line.folded)) return true;
  const label = labelOf(line);
  if (label && (namesPart(label) || cue.OFFICE.test(label.folded))) return true;
  const { below } = line;
  const isCaption = below && below.role !== "names" && !/:/.test(below.text) && pitch(line, below) < 1.7;
  if (isCaption && cue.OFFICE.test(below.folded) && nameScore(below) < 0.5) return true;
  // A heading such as "Committee:" governs all the names under it.
  for (const other of follow(line.above, "above", 10)) {
    if (other.role === "by" || other.role === "prose") return false;
    // A label with its value beside it governs only that.
    if (
      other.words.length <= 7 &&
      namesPart(other) &&
      !other.right &&
      other.folded !== "to" &&
      !cue.SUBMISSION.test(other.folded)
    )
      return true;
    if (other.role === "names" && cue.OFFICE.test(other.folded)) return true;
  }
  return false;
});

/** Whether the page says that a line names the authors. */
export function isIntroduced(line: SheetLine): boolean {
  const { above, left } = line;
  return (
    cue.BY_FIRST.test(line.folded) ||
    (above?.role === "by" && !above.right) ||
    left?.role === "by" ||
    (above?.folded.endsWith(" by") === true && !cue.SPONSOR.test(above.folded) && !namesPart(above))
  );
}
