import { remembered } from "../remembered.ts";
import * as cue from "../words/cues.ts";
import { captionOver, linesFrom, labelOf, pitch, type PageLine } from "./prepared-page.ts";
import { nameScore } from "./roles.ts";

/** "Chief Engineer" has the shape of a name. Dean and Head are names as well as offices. */
export const isOffice = (folded: string): boolean =>
  cue.OFFICE.test(folded.replace(/\b(?:dean|head)\b(?= (?!of))|(?<= )(?:dean|head)$/g, ""));

export const namesPart = ({ folded }: PageLine): boolean => cue.OTHERS_FOLLOW.test(folded) || cue.EDITOR.test(folded);

/** Whether a line's own label gives its people another part than the authors': "Edited by", "Supervisor:". */
export function isLabelledOther(line: PageLine): boolean {
  const label = labelOf(line) ?? captionOver(line);
  return label !== undefined && label.words.length <= 3 && namesPart(label) && nameScore(label) < 0.5;
}

/** Whether a label says that a line's people supervised, approved, edited or governed. */
export const isOtherPerson = remembered((line: PageLine): boolean => {
  if (line.above?.role === "by" || cue.BY_FIRST.test(line.folded)) return false;
  if (namesPart(line) || cue.OFFICE.test(line.folded)) return true;
  const label = labelOf(line);
  if (label && (namesPart(label) || cue.OFFICE.test(label.folded))) return true;
  const { below } = line;
  if (below && !/[:,]/.test(below.text) && pitch(line, below) < 1.7 && isOffice(below.folded)) return true;
  // A heading such as "Committee:" governs all the names under it.
  for (const other of linesFrom(line.above, "above", 10)) {
    if (other.role === "by" || other.role === "prose") return false;
    // A label with its value beside it governs only that.
    const isHeading = other.words.length <= 7 && !other.right && other.folded !== "to";
    if (isHeading && namesPart(other) && !cue.SUBMISSION.test(other.folded)) return true;
    if (other.role === "names" && cue.OFFICE.test(other.folded)) return true;
  }
  return false;
});

/** Whether the page says that a line names the authors. */
export function isIntroduced(line: PageLine): boolean {
  const { above, left } = line;
  return (
    cue.BY_FIRST.test(line.folded) ||
    (above?.role === "by" && !above.right) ||
    left?.role === "by" ||
    (above?.folded.endsWith(" by") === true && !cue.SPONSOR.test(above.folded) && !namesPart(above))
  );
}
