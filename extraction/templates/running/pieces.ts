import { bylineText } from "../../layout/byline.ts";
import type { Line, Word } from "../../layout/model.ts";
import { remembered } from "../../remembered.ts";
import { runPattern } from "../../syntax/pattern-limit.ts";
import { compilePattern } from "../../syntax/pattern.ts";
import { NAME_FIELDS } from "../../values/model.ts";
import { tidy } from "../../values/text.ts";
import { joinLines } from "../../words/english.ts";
import type { Rule, Step, WordStyle } from "../model.ts";

/** Some text of a run, on its way to being a value. */
export interface Piece {
  /** With "\n" between its lines. */
  text: string;
  /** What the page says, before anything was replaced. */
  printed: string;
  lines: Line[];
}

/** Marks where to split, since splitting by a pattern would keep its groups. */
const CUT = "\uFFFF";

const patternOf = remembered((step: Step): RegExp => compilePattern(step.pattern, "gm"));

/** Narrows a piece to a part of its text, and to the lines that hold that part where this is plain. */
function partOf(piece: Piece, printed: string, text = printed): Piece {
  const line = piece.lines.find((candidate) => candidate.text.includes(printed.trim()));
  return { text, printed, lines: line ? [line] : piece.lines };
}

function applyStep(step: Step, piece: Piece): Piece[] {
  const pattern = patternOf(step);
  switch (step.kind) {
    case "replace":
      return [{ ...piece, text: piece.text.replace(pattern, step.with) }];
    case "split":
      return piece.text
        .replace(pattern, CUT)
        .split(CUT)
        .map((part) => partOf(piece, part));
    case "take":
      return [...piece.text.matchAll(pattern)].map((match) => {
        const taken = match.slice(1).find((group) => group !== undefined) ?? match[0];
        const filled = step.as?.replace(/\$([\d$])/g, (_, group: string) =>
          group === "$" ? "$" : (match[+group] ?? ""),
        );
        return filled === undefined ? partOf(piece, taken) : partOf(piece, match[0], filled);
      });
  }
}

const tidyLines = (text: string): string => text.split("\n").map(tidy).filter(Boolean).join("\n");

const IS_SET: Record<WordStyle, (word: Word) => boolean> = {
  bold: (word) => word.bold,
  light: (word) => !word.bold,
  italic: (word) => word.italic,
  upright: (word) => !word.italic,
};

function textOf(line: Line, { name, words: style }: Rule): string {
  const isByline = NAME_FIELDS.has(name);
  if (!style) return isByline ? bylineText(line) : line.text;
  // Whatever is left out between two names still parts them.
  const gap = isByline ? ";" : "";
  return line.words.map((word) => (IS_SET[style](word) && !word.raised ? word.text : gap)).join(" ");
}

/** Turns the lines of one run into text, and takes it through the rule's steps in the order written. */
export function piecesOf(lines: Line[], rule: Rule): Piece[] {
  const groups = rule.lines === "separate" ? lines.map((line) => [line]) : [lines];
  let pieces = groups.map((group): Piece => {
    const texts = group.map((line) => textOf(line, rule));
    const text = rule.lines === "joined" ? joinLines(texts) : texts.join("\n");
    return { text, printed: text, lines: group };
  });
  for (const step of rule.steps ?? []) {
    const name = `pattern "${step.pattern}" in <${step.kind}> of <${rule.name}>`;
    pieces = pieces.flatMap((piece) => runPattern(name, () => applyStep(step, piece)));
  }
  return pieces
    .map((piece) => ({ ...piece, text: tidyLines(piece.text), printed: tidyLines(piece.printed) }))
    .filter(({ text }) => text !== "");
}
