import { LAST, type Site, STEP_RECOGNISERS, type StepRecogniser } from "../site-model.ts";
import type { Lexeme, Tokens } from "./tokens.ts";

export type StepSyntax =
  | { kind: "element" | "above" | "after" | "before" | "extract" | "split" | "attribute"; token: Lexeme }
  | { kind: "link"; token?: Lexeme }
  | { kind: "line" | "phrase" | "take"; at: number }
  | { kind: "recogniser"; name: StepRecogniser };

interface BoundarySyntax {
  kind: Site["boundary"]["kind"];
  token: Lexeme;
  starting?: Lexeme;
  linesAbove?: number;
}

export interface SiteSyntax extends Pick<Site, "dates"> {
  name: Lexeme;
  /** From the word "site" to the closing ";". */
  start: number;
  end: number;
  says: Lexeme[];
  skip: Lexeme[];
  boundaries: BoundarySyntax[];
  fields: { name: Lexeme; ways: StepSyntax[][] }[];
}

const SITE_CLAUSES = ["says", "each", "from", "skip", "dates", "end"] as const;
// prettier-ignore
const STEPS = [
  "element", "above", "line", "phrase", "take", "after", "before", "extract", "split", "link", "attribute",
  "recogniser",
] as const;

function count(tokens: Tokens): number {
  const { offset } = tokens.peek();
  const number = tokens.number();
  if (number < 1 || !Number.isInteger(number)) tokens.fail(offset, "This must be a whole number, from 1 up.");
  return number;
}

/** Place := "last" | number ["from" "end"] */
function place(tokens: Tokens): number {
  if (tokens.skip("last")) return LAST;
  const number = count(tokens);
  if (!tokens.skip("from")) return number;
  tokens.need("end");
  return -number;
}

function step(tokens: Tokens, kind: (typeof STEPS)[number]): StepSyntax {
  if (kind === "recogniser") return { kind, name: tokens.oneOf(STEP_RECOGNISERS) };
  if (kind === "link") return { kind, token: tokens.peek().kind === "string" ? tokens.string() : undefined };
  if (kind === "line" || kind === "phrase" || kind === "take") return { kind, at: place(tokens) };
  return { kind, token: tokens.string() };
}

/** Way := "{" (step ";")... "}" */
function way(tokens: Tokens): StepSyntax[] {
  const steps: StepSyntax[] = [];
  tokens.need("{");
  for (const kind of tokens.clauses(STEPS, "}")) {
    if (kind === "above" && steps.length > 0) tokens.fail(tokens.peek().offset, '"above" must be the first step.');
    steps.push(step(tokens, kind));
    if (!tokens.sees("}")) tokens.need(";");
  }
  return steps;
}

/** Each := "each" ["line" | "paragraph"] string ["starting" string] */
function each(tokens: Tokens): BoundarySyntax {
  const kind = (["line", "paragraph"] as const).find((word) => tokens.skip(word)) ?? "element";
  const token = tokens.string();
  return { kind, token, starting: kind === "line" && tokens.skip("starting") ? tokens.string() : undefined };
}

/** From := "from" [number ("line" | "lines") "above"] string */
function from(tokens: Tokens): BoundarySyntax {
  const linesAbove = tokens.peek().kind === "number" ? count(tokens) : 0;
  if (linesAbove > 0) {
    tokens.oneOf(["lines", "line"]);
    tokens.need("above");
  }
  return { kind: "from", linesAbove, token: tokens.string() };
}

/** Site := "site" string ((clause | Field way,...) ";")... "end" ";" */
export function site(tokens: Tokens): SiteSyntax {
  const start = tokens.peek().offset;
  tokens.need("site");
  const into: SiteSyntax = { name: tokens.string(), start, end: start, says: [], skip: [], boundaries: [], fields: [] };
  for (;;) {
    const clause = /^\p{Lu}/u.test(tokens.peek().text) ? "field" : tokens.oneOf(SITE_CLAUSES);
    if (clause === "end") return { ...into, end: tokens.peek().offset + 1 };
    if (clause === "field") into.fields.push({ name: tokens.name(), ways: tokens.list(() => way(tokens)) });
    else if (clause === "each") into.boundaries.push(each(tokens));
    else if (clause === "from") into.boundaries.push(from(tokens));
    else if (clause === "dates") into.dates = tokens.oneOf(["day-first", "month-first"]);
    else into[clause].push(...tokens.list(() => tokens.string()));
    tokens.need(";");
  }
}
