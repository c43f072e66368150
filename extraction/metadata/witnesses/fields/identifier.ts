import { shareWithin } from "../../../layout/geometry.ts";
import { findDates } from "../../../values/dates/dates.ts";
import {
  type FoundIdentifier,
  findIdentifiers,
  type IdentifierKind,
  withRevision,
} from "../../../values/identifiers/identifiers.ts";
import { countOf, digitsOf, foldWords } from "../../../values/text.ts";
import * as cue from "../../../words/cues.ts";
import { linesFrom, isInMargin, labelOf, pitch, type PreparedPage, type PageLine } from "../../prepared-page.ts";
import { type Candidate, candidateOn } from "../candidate.ts";
import { type Clues, examine } from "../clues.ts";
import { type OnLine, PLACING, type Landmarks } from "../placing.ts";

interface IdentifierMention extends OnLine {
  found: FoundIdentifier;
  /** Its line, and the next if it runs on there. */
  lines: PageLine[];
  /** The folded words that lead up to it, or its label. */
  before: string;
}

const FUNDING = /(contract|grant)(?: no| number)?$/;
const KINDS: IdentifierKind[] = ["doi", "isbn", "issn", "arxiv", "urn", "series", "code"];

const isLocal = ({ found }: IdentifierMention): boolean => found.kind === "series" || found.kind === "code";
const shareOfLine = ({ found, line }: IdentifierMention): number =>
  Math.min(1, found.printed.length / line.text.length);
const digitCount = ({ found }: IdentifierMention): number => digitsOf(found.text).length;

const CLUES: Clues<IdentifierMention> = {
  for: {
    "a standard identifier": (mention) => !isLocal(mention) && mention.found.kind !== "issn",
    "labelled as the work's number": ({ before }) => cue.OWN_NUMBER.test(before),
    "a number in a named series": ({ found }) => found.kind === "series" && /\p{L}{4}/u.test(found.text),
    "shaped like a report number": ({ found }) => found.kind === "code" && /^[A-Z]{2}.*[-/ ].*\d\d/.test(found.text),
    "on a line of its own": shareOfLine,
    "at the head or foot of the page": ({ line, page }) => isInMargin(line, page),
  },
  against: {
    "in-running-text": ({ line }) => line.role === "prose",
    "meeting-and-year": ({ found }) => /^[A-Z][A-Z/ -]*(?:19|20)\d\d(?: |$)/.test(found.text),
    "numbers-something-else": ({ before, found }) => cue.OTHER_NUMBER.test(`${before} ${foldWords(found.printed)}`),
    "part-of-an-address": (mention) =>
      isLocal(mention) &&
      (["place", "organisation"].includes(mention.line.role) || cue.STREET.test(mention.line.folded)),
    "numbers-the-journal": ({ found, page }) => found.kind === "issn" || (found.kind === "isbn" && page.isDense),
  },
  measures: {
    ...PLACING,
    ...Object.fromEntries(KINDS.map((kind) => [`is ${kind}`, ({ found }: IdentifierMention) => found.kind === kind])),
    digits: digitCount,
    letters: ({ found }) => countOf(found.text, /\p{L}/gu),
    parts: ({ found }) => countOf(found.text, /[-/]/g),
    "against: mentions on the pages": ({ found, front }) =>
      Math.max(0, (front.context.prose ?? "").split(found.printed).length - 4),
    "in the title": ({ line, title }) => title.includes(line),
    "against: beside a venue": ({ line }) => cue.VENUE.test(line.folded),
    "beside a kind of work": ({ line }) =>
      linesFrom(line, "above", 2).some(({ folded }) => cue.REPORT.test(folded) || cue.WORKING_PAPER.test(folded)),
    "in a notice of copyright": ({ line }) => /[©$]/.test(line.text),
    "names a revision": ({ found }) => /\d,? \p{L}{3}/u.test(found.text),
  },
};

const FUNDING_CLUES: Clues<IdentifierMention> = {
  for: {
    "labelled as a contract or grant": () => true,
    "on a line of its own": shareOfLine,
  },
  against: { "in-running-text": ({ line }) => line.role === "prose" },
  measures: {
    digits: digitCount,
    "ends its line": ({ found, line }) => found.end >= line.text.length - 1,
  },
};

const STAMP_CLUES: Clues<FoundIdentifier> = {
  for: { "stamped in the margin": () => true, "a standard identifier": () => true },
  measures: { "is arxiv": ({ kind }) => kind === "arxiv", "is doi": ({ kind }) => kind === "doi" },
};

/** The work's own numbers, and as `relation` those of the contracts and grants that paid for it. */
export function identifiersOn(landmarks: Landmarks): Candidate[] {
  const { layout, lines } = landmarks.page;
  const stamped = layout.stamps.flatMap((stamp) =>
    findIdentifiers(stamp.text)
      .filter(({ kind }) => kind === "arxiv" || kind === "doi")
      .map((found) => candidateOn(layout, [stamp], "identifier", [found], examine(found, STAMP_CLUES))),
  );
  return [...lines.flatMap((line) => mentionsIn(line, landmarks)).map(candidateFrom), ...stamped];
}

function candidateFrom(mention: IdentifierMention): Candidate {
  const { page, lines, found, before } = mention;
  const funding = FUNDING.exec(before)?.[1];
  if (!funding) return candidateOn(page.layout, lines, "identifier", [found], examine(mention, CLUES));
  const text = `${funding === "grant" ? "Grant" : "Contract"} ${found.text}`;
  return candidateOn(page.layout, lines, "relation", [{ ...found, text }], examine(mention, FUNDING_CLUES));
}

function mentionsIn(line: PageLine, landmarks: Landmarks): IdentifierMention[] {
  const isWorthIt = line.role !== "prose" || isInMargin(line, landmarks.page) || /10\.\d{4}|IS[BS]N/.test(line.text);
  if (!/\d/.test(line.text) || !isWorthIt) return [];
  const label = labelOf(line) ?? headingOver(line);
  // OCR often takes a short hyphen for a raised dot.
  const text = withUnderscores(line, landmarks.page).replace(/(?<=\w)·(?=\d)/g, "-");
  const shaped = findIdentifiers(text);
  const all = shaped.length > 0 ? shaped : [wrappedDoi(line) ?? bareNumber(line, label, landmarks.page) ?? []].flat();
  return all.map((first) => {
    const longer = first.kind === "doi" ? wrappedDoi(line) : revised(first, line);
    const found = longer ?? first;
    const lines = found.end > text.length && line.below ? [line, line.below] : [line];
    const before = foldWords(text.slice(0, found.start)) || (label?.folded ?? fundingOver(line));
    return { ...landmarks, line, lines, found, before };
  });
}

/** TeX draws an underscore as a short rule, which leaves a space in a DOI. */
function withUnderscores({ text, words, size }: PageLine, { layout }: PreparedPage): string {
  const at = words.findIndex((word) => /10\.\d{4,9}\//.test(word.text));
  const doi = words[at];
  const next = words[at + 1];
  if (!doi || !next) return text;
  const gap = { left: doi.box.right - 1, right: next.box.left + 1, top: doi.box.top, bottom: doi.box.bottom + 1 };
  const isDrawn = layout.rules.some((rule) => shareWithin(rule, gap) > 0.8);
  // A rule that short may not have been kept. The space that it leaves is wider than one between words.
  const isWide =
    /^\d{1,3}$/.test(next.text) && /\d$/.test(doi.text) && next === words.at(-1) && gap.right - gap.left < size;
  return isDrawn || isWide ? text.replace(`${doi.text} `, `${doi.text}_`) : text;
}

/** A DOI that stops at the line's end on a sign that cannot end one, or before a line that is no word, goes on there. */
function wrappedDoi({ text, below, ...line }: PageLine): FoundIdentifier | undefined {
  const [rest] = below?.text.split(" ") ?? [];
  if (!below || !rest || !/\b10\.\d{4,9}(?:\/\S*)?$/.test(text) || pitch({ text, ...line }, below) > 1.8)
    return undefined;
  const isCut =
    /[-/_(:]$|10\.\d+$/.test(text) ||
    (below.words.length === 1 && /^[\da-z][\w./()-]*$/.test(rest) && /\d/.test(rest) && rest.length > 4);
  return isCut
    ? findIdentifiers(text + below.text).findLast(({ kind, start }) => kind === "doi" && start < text.length)
    : undefined;
}

/** A revision is another edition, and may stand on the next line. */
function revised(found: FoundIdentifier, line: PageLine): FoundIdentifier | undefined {
  const { below } = line;
  const next = below && below.words.length <= 3 && pitch(line, below) < 2.2 ? ` ${below.text}` : "";
  return withRevision(found, line.text + next);
}

/** The end of a sentence that breaks between "under contract" and the contract's number. */
function fundingOver(line: PageLine): string {
  const { above } = line;
  return (above && pitch(above, line) < 2 && FUNDING.exec(above.folded)?.[0]) || "";
}

/** "Contract No." on the line above. */
function headingOver(line: PageLine): PageLine | undefined {
  const { above } = line;
  return above && !/\d/.test(above.text) && above.words.length <= 6 && pitch(above, line) < 3 ? above : undefined;
}

/** Figures alone are a number after a label or the name of a series, and may be one where a cover displays them. */
function bareNumber(line: PageLine, label: PageLine | undefined, page: PreparedPage): FoundIdentifier | undefined {
  const [, lead = "", figures] = /^(\D*?)(\d(?:[\d ,./-]*[\dXa-d])?)$/.exec(line.text) ?? [];
  if (!figures || findDates(line.text).some(({ printed }) => /\p{L}|^\d{4}$/u.test(printed))) return undefined;
  const number = figures.replaceAll(" ", "");
  const place = { printed: figures, start: lead.length, end: line.text.length };
  const named = findIdentifiers(`${label?.text ?? ""} ${lead}${number}`).find(
    ({ text }) => digitsOf(text) === digitsOf(number),
  );
  if (named) return { ...named, ...place, kind: named.kind === "code" ? "series" : named.kind };
  const isLabelled = cue.OWN_NUMBER.test(foldWords(lead) || (label?.folded ?? ""));
  const isShown =
    !page.isDense && /^(?:n[or]|n[°º]|#|[a-z]{2})?\W*$/i.test(lead) && number.length > 1 && line.size >= page.usualSize;
  // Several are a table's, or the page numbers of a list of contents.
  const isAlone = (): boolean => page.lines.every((other) => other === line || !/^\d{1,3}$/.test(other.text));
  if (isLabelled) return { kind: "series", text: number, ...place };
  return isShown && isAlone()
    ? { kind: "series", text: line.text, printed: line.text, start: 0, end: place.end }
    : undefined;
}
