import { distance } from "fastest-levenshtein";
import { InputError } from "../input-error.ts";

/** A fault in something that an admin wrote. Lines and columns count from 1. */
export interface Problem {
  message: string;
  line: number;
  column: number;
}

/** How much of a long line is shown on either side of the fault. */
const EXCERPT_CHARACTERS = 60;

export function problemAt(source: string, offset: number, message: string): Problem {
  const before = source.slice(0, offset).split("\n");
  return { message, line: before.length, column: (before.at(-1)?.length ?? 0) + 1 };
}

/** Each problem with its line, and a caret under the place. `name` is the file's, where there is one. */
function describeProblems(source: string, problems: Problem[], name?: string): string {
  const lines = source.split("\n");
  const describe = ({ message, line, column }: Problem): string => {
    const from = Math.max(0, column - 1 - EXCERPT_CHARACTERS);
    const excerpt = (lines[line - 1] ?? "").slice(from, column + EXCERPT_CHARACTERS).replaceAll("\t", " ");
    const place = `${name ? `${name}, line` : "Line"} ${line}, column ${column}`;
    return `${place}: ${message}\n  ${excerpt}\n  ${" ".repeat(column - 1 - from)}^`;
  };
  return problems.map(describe).join("\n");
}

/** A template or an ontology that cannot be used, with the line and column of each fault. */
export class ProblemsError extends InputError {
  readonly problems: Problem[];

  constructor(code: "BAD_TEMPLATE" | "BAD_ONTOLOGY", source: string, problems: Problem[], name?: string) {
    super(code, describeProblems(source, problems, name));
    this.problems = problems;
  }
}

/** The known word that `word` is probably a slip for. */
function nearestWord(word: string, known: Iterable<string>): string | undefined {
  const allowed = Math.floor(word.length * 0.4) + 1;
  return [...known]
    .map((candidate) => ({ candidate, edits: distance(word.toLowerCase(), candidate.toLowerCase()) }))
    .filter(({ edits }) => edits <= allowed)
    .sort(
      (a, b) =>
        a.edits - b.edits || Math.abs(a.candidate.length - word.length) - Math.abs(b.candidate.length - word.length),
    )[0]?.candidate;
}

/** ` Did you mean "title"?` to end a message with, or nothing. */
export function didYouMean(word: string, known: Iterable<string>): string {
  const nearest = nearestWord(word, known);
  return nearest === undefined ? "" : ` Did you mean "${nearest}"?`;
}
