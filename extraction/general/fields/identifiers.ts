import { type FoundIdentifier, type IdentifierKind, findIdentifiers } from "../../values/identifiers.ts";
import { foldWords } from "../../values/text.ts";
import { type Candidate, type Clue, candidateOn, weigh } from "../candidate.ts";
import * as cue from "../cues.ts";
import { type Sheet, type SheetLine, depthOf, isInMargin, labelOf, pitch } from "../sheet.ts";

interface Mention {
  sheet: Sheet;
  line: SheetLine;
  found: FoundIdentifier;
  /** The folded words that lead up to it, or its label. */
  before: string;
}

const FUNDING = /(contract|grant)(?: no| number)?$/;

const isKind = ({ found }: Mention, ...kinds: IdentifierKind[]): boolean => kinds.includes(found.kind);
const isLocal = (mention: Mention): boolean => isKind(mention, "series", "code");

const CLUES: Clue<Mention>[] = [
  { weight: 3.5, says: "a standard identifier", holds: (mention) => !isLocal(mention) },
  { weight: 1.5, says: "a number in a named series", holds: (mention) => isKind(mention, "series") },
  {
    weight: 1.2,
    says: "shaped like a report number",
    holds: (mention) => isKind(mention, "code") && /^[A-Z]{2}.*[-/ ].*\d\d/.test(mention.found.text),
  },
  { weight: 2.5, says: "labelled as the work's number", holds: ({ before }) => cue.OWN_NUMBER.test(before) },
  {
    weight: 2.6,
    says: "on a line of its own",
    holds: (mention) => mention.found.printed.length >= 0.6 * mention.line.text.length,
  },
  { weight: 0.8, says: "at the head of the page", holds: ({ line, sheet }) => depthOf(line, sheet) < 0.25 },
  {
    weight: -3,
    says: "It stands in running text.",
    holds: (mention) => mention.line.role === "prose" && (isLocal(mention) || !isInMargin(mention.line, mention.sheet)),
  },
  {
    weight: -2,
    says: "It stands among the text of an article.",
    holds: (mention) => isLocal(mention) && mention.sheet.isDense && depthOf(mention.line, mention.sheet) > 0.25,
  },
  {
    weight: -3,
    says: "It may be a meeting and its year.",
    holds: ({ found }) => /^[A-Z]+ (?:19|20)\d\d$/.test(found.text) && found.printed === found.text,
  },
  { weight: -5, says: "It seems to number something else.", holds: isOfSomethingElse },
  {
    weight: -4,
    says: "It may be part of an address.",
    holds: (mention) => isLocal(mention) && (mention.line.role === "place" || cue.STREET.test(mention.line.folded)),
  },
];

/** The work's own numbers, and as `relation` those of the contracts and grants that paid for it. */
export function identifiersOn(sheet: Sheet, title: readonly SheetLine[]): Candidate[] {
  const { page } = sheet;
  const mentions = sheet.lines.filter((line) => !title.includes(line)).flatMap((line) => mentionsIn(line, sheet));
  const stamped = page.stamps.flatMap((stamp) =>
    findIdentifiers(stamp.text)
      .filter(({ kind }) => kind === "arxiv" || kind === "doi")
      .map((found) =>
        candidateOn(page, [stamp], "identifier", [found], { score: 3, rule: "stamped in the margin", doubts: [] }),
      ),
  );
  return [...mentions.flatMap(candidatesFrom), ...stamped];
}

function candidatesFrom(mention: Mention): Candidate[] {
  const { sheet, line, found, before } = mention;
  const funding = FUNDING.exec(before)?.[1];
  if (funding && line.role !== "prose") {
    const text = `${funding === "grant" ? "Grant" : "Contract"} ${found.text}`;
    const verdict = { score: 1.5, rule: `labelled as a ${funding}`, doubts: [] };
    return [candidateOn(sheet.page, [line], "relation", [{ text, printed: found.printed }], verdict)];
  }
  const verdict = weigh(mention, -2, CLUES);
  return verdict.score > -2.5 ? [candidateOn(sheet.page, [line], "identifier", [found], verdict)] : [];
}

function mentionsIn(line: SheetLine, sheet: Sheet): Mention[] {
  if (!/\d/.test(line.text) || (line.role === "prose" && !/10\.\d{4}|IS[BS]N/.test(line.text))) return [];
  const label = labelOf(line) ?? headingOver(line);
  const lead = label?.folded ?? fundingOver(line);
  // OCR often takes a short hyphen for a raised dot.
  const found = findIdentifiers(line.text.replace(/(?<=\w)·(?=\d)/g, "-"));
  if (found.length === 0)
    return bareNumber(line, label, sheet).map((bare) => ({ sheet, line, found: bare, before: label?.folded ?? "" }));
  return found.map((one) => ({
    sheet,
    line,
    found: one,
    before: foldWords(line.text.slice(0, one.start)) || lead,
  }));
}

/** The end of a sentence that breaks between "under contract" and the contract's number. */
function fundingOver(line: SheetLine): string {
  const { above } = line;
  return (above && pitch(above, line) < 2 && FUNDING.exec(above.folded)?.[0]) || "";
}

/** "Contract No." on the line above. */
function headingOver(line: SheetLine): SheetLine | undefined {
  const { above } = line;
  return above && !/\d/.test(above.text) && above.words.length <= 4 && pitch(above, line) < 2 ? above : undefined;
}

/** Figures alone are an identifier after a label ("ISSN:", "Order No."), when shaped like a year and a serial, or when displayed on a cover. */
function bareNumber(line: SheetLine, label: SheetLine | undefined, sheet: Sheet): FoundIdentifier[] {
  const [, lead = "", figures] = /^(\D*?)(\d[\d ,./-]*[\dX])$/.exec(line.text) ?? [];
  if (!figures || line.role === "date") return [];
  // Several are a table's, or the page numbers of a list of contents.
  const isAlone = (): boolean => sheet.lines.every((other) => other === line || !/^\d{1,3}$/.test(other.text));
  const isShown =
    !sheet.isDense && !sheet.isScan && line.size >= sheet.usualSize && depthOf(line, sheet) < 0.4 && isAlone();
  const number = figures.replaceAll(" ", "");
  const place = { printed: figures, start: lead.length, end: line.text.length };
  const [named] = lead || label !== line.left ? [] : findIdentifiers(`${label?.text ?? ""} ${number}`);
  if (named) return [{ ...named, ...place, kind: named.kind === "code" ? "series" : named.kind }];
  if (cue.OWN_NUMBER.test(foldWords(lead) || (label?.folded ?? "")))
    return [{ kind: "series", text: number, ...place }];
  return !lead && (/^\d\d-(?:\d\d?,\d{3}|\d{4,5})$/.test(number) || (isShown && /^\d{2,3}$/.test(number)))
    ? [{ kind: "series", text: number, ...place }]
    : [];
}

function isOfSomethingElse(mention: Mention): boolean {
  const { before, found } = mention;
  if (!isLocal(mention)) return /supersede|replaces|erratum|dataset|data set|archive/.test(before);
  return cue.OTHER_NUMBER.test(`${before} ${foldWords(found.printed)}`);
}
