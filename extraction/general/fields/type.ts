import { type Candidate, candidateOn } from "../candidate.ts";
import * as cue from "../cues.ts";
import { isInMargin, type Sheet, type SheetLine } from "../sheet.ts";

interface Kind {
  /** A label of the COAR vocabulary of resource types. */
  type: string;
  shownBy(line: SheetLine, sheet: Sheet): boolean;
}

const isLabel = ({ role }: SheetLine): boolean => role === "genre" || role === "identifier";
const isCitation = (line: SheetLine, sheet: Sheet): boolean => sheet.isDense && isInMargin(line, sheet);

/** The first that some line shows is the document's. */
const KINDS: Kind[] = [
  { type: "thesis", shownBy: (line, sheet) => !sheet.isDense && line.role !== "text" && cue.THESIS.test(line.folded) },
  { type: "working paper", shownBy: (line) => isLabel(line) && /(?:working|discussion) paper/.test(line.folded) },
  { type: "memorandum", shownBy: (line) => isLabel(line) && /^(?:\w+ )?memo/.test(line.folded) },
  {
    type: "conference paper",
    shownBy: (line, sheet) => isCitation(line, sheet) && /proceedings|conference|workshop|symposium/.test(line.folded),
  },
  {
    type: "journal article",
    shownBy: (line, sheet) => isCitation(line, sheet) && /journal|revue|revista|zeitschrift|\bvol\b/.test(line.folded),
  },
  { type: "report", shownBy: (line, sheet) => !sheet.isDense && isLabel(line) },
];

export function typeOn(sheet: Sheet): Candidate[] {
  for (const { type, shownBy } of KINDS) {
    const line = sheet.lines.find((candidate) => shownBy(candidate, sheet));
    const verdict = { score: 1.5, rule: "from the wording of the title page", doubts: [] };
    if (line) return [candidateOn(sheet.page, [line], "type", [{ text: type, printed: line.text }], verdict)];
  }
  return [];
}
