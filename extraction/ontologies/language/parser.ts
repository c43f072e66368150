import { lastOf, type NonEmpty } from "../../../common/non-empty.ts";
import { type Field, FIELDS } from "../../values/model.ts";
import { textsOf } from "../../values/text.ts";
import { type Case, CASES, type ObjectSet, PAGE_RECOGNISERS, RECORD_RECOGNISERS, VALUE_TYPES } from "../model.ts";
import { site, type SiteSyntax } from "./site-parser.ts";
import { type Lexeme, Tokens } from "./tokens.ts";

export interface Participant {
  name: Lexeme;
  min: number;
  average?: number;
  max: number;
}

export interface ConstantSyntax {
  offset: number;
  finders: { kind: "extract" | "lexicon" | "recogniser" | "link"; token: Lexeme }[];
  context?: Lexeme;
  conditions: { side: "follows" | "precedes"; wanted: boolean; token: Lexeme }[];
  followsField?: Lexeme;
  except: Lexeme[];
  substitutions: { pattern: Lexeme; text: string }[];
  case?: Case;
  wholePhrase?: boolean;
  nearKeyword?: boolean;
  multiply?: number;
  weight?: number;
}

export interface FrameSyntax extends Partial<Pick<ObjectSet, "maxLength" | "type" | "unit" | "range" | "factor">> {
  name: Lexeme;
  case?: Case;
  constants: ConstantSyntax[];
  keyword: Lexeme[];
  label: Lexeme[];
  except: Lexeme[];
  keep: Lexeme[];
  discard: Lexeme[];
  key: Lexeme[][];
  require: Lexeme[][];
  reject: { kind: "extract" | "lexicon"; tokens: Lexeme[]; unless: Lexeme[] }[];
}

/** An ontology as it is written. Names and patterns keep their places, for the messages of `compile`. */
export interface Syntax {
  objects: Lexeme[];
  relationships: [Participant, Participant][];
  frames: FrameSyntax[];
  sites: SiteSyntax[];
  lexicons: Map<string, string[]>;
  dublinCore: { element: Field; forms: Lexeme[] }[];
}

// prettier-ignore
const FRAME_CLAUSES = [
  "constant", "keyword", "label", "except", "type", "unit", "range", "case", "factor",
  "key", "require", "reject", "keep", "discard",
] as const;
// prettier-ignore
const CONSTANT_CLAUSES = [
  "extract", "lexicon", "recogniser", "link", "context", "substitute", "except", "case",
  "follows", "precedes", "not", "whole", "near", "multiply",
] as const;

const strings = (tokens: Tokens): Lexeme[] => tokens.list(() => tokens.string());
const names = (tokens: Tokens): Lexeme[] => tokens.list(() => tokens.name());

/** Participant := Name "[" min [":" average] [":" (max | "*")] "]" */
function participant(tokens: Tokens, name: Lexeme): Participant {
  tokens.need("[");
  const { offset } = tokens.peek();
  const numbers: NonEmpty<number> = [tokens.number()];
  while (numbers.length < 3 && tokens.skip(":")) numbers.push(tokens.skip("*") ? Infinity : tokens.number());
  tokens.need("]");
  const [min] = numbers;
  const average = numbers.length === 3 ? numbers[1] : undefined;
  const max = lastOf(numbers);
  if (max === 0 || average === Infinity || min > (average ?? max) || (average ?? min) > max) {
    tokens.fail(offset, "These numbers must rise from minimum to average to maximum, as in [0:0.9:1].");
  }
  return { name, min, average, max };
}

/** Relationship := Participant word... Participant ";" */
function relationship(tokens: Tokens, name: Lexeme): [Participant, Participant] {
  const left = participant(tokens, name);
  let last = tokens.take("word", 'a verb such as "has"');
  while (tokens.peek().kind === "word") last = tokens.name();
  if (!/^\p{Lu}/u.test(last.text)) tokens.expected("the name of an object set, which begins with a capital");
  return [left, participant(tokens, last)];
}

function constantClause(tokens: Tokens, clause: (typeof CONSTANT_CLAUSES)[number], into: ConstantSyntax): void {
  if (clause === "extract" || clause === "lexicon" || clause === "link") {
    into.finders.push({ kind: clause, token: tokens.string() });
  } else if (clause === "recogniser") {
    into.finders.push({ kind: clause, token: tokens.peek() });
    tokens.oneOf([...PAGE_RECOGNISERS, ...RECORD_RECOGNISERS]);
  } else if (clause === "substitute") {
    const pattern = tokens.string();
    tokens.need("->");
    into.substitutions.push({ pattern, text: tokens.string().text });
  } else if (clause === "follows" && tokens.peek().kind === "word") into.followsField = tokens.name();
  else if (clause === "follows" || clause === "precedes" || clause === "not") {
    const side = clause === "not" ? tokens.oneOf(["follows", "precedes"]) : clause;
    into.conditions.push({ side, wanted: clause !== "not", token: tokens.string() });
  } else if (clause === "context") into.context = tokens.string();
  else if (clause === "except") into.except.push(...strings(tokens));
  else if (clause === "case") into.case = tokens.oneOf(CASES);
  else if (clause === "multiply") into.multiply = tokens.number();
  else if (clause === "whole") into.wholePhrase = tokens.oneOf(["phrase"]) === "phrase";
  else if (clause === "near") into.nearKeyword = tokens.oneOf(["keyword"]) === "keyword";
}

/** Constant := "{" (clause ";")... "}" [weight] */
function constant(tokens: Tokens): ConstantSyntax {
  const { offset } = tokens.peek();
  const result: ConstantSyntax = { offset, finders: [], conditions: [], except: [], substitutions: [] };
  tokens.need("{");
  for (const clause of tokens.clauses(CONSTANT_CLAUSES, "}")) {
    constantClause(tokens, clause, result);
    if (!tokens.sees("}")) tokens.need(";");
  }
  const next = tokens.peek();
  if (next.kind === "number") result.weight = tokens.number();
  if ((result.weight ?? 0) > 1) tokens.fail(next.offset, "A weight is between 0 and 1.");
  return result;
}

function frameClause(tokens: Tokens, clause: (typeof FRAME_CLAUSES)[number], into: FrameSyntax): void {
  if (clause === "constant") into.constants.push(...tokens.list(() => constant(tokens)));
  else if (clause === "type") into.type = tokens.oneOf(VALUE_TYPES);
  else if (clause === "unit") into.unit = tokens.string().text;
  else if (clause === "case") into.case = tokens.oneOf(CASES);
  else if (clause === "factor") into.factor = tokens.oneOf(["headings", "never", "owner"]);
  else if (clause === "key" || clause === "require") into[clause].push(names(tokens));
  else if (clause === "range") {
    const min = tokens.number();
    tokens.need("to");
    into.range = { min, max: tokens.number() };
  } else if (clause === "reject") {
    const kind = tokens.skip("lexicon") ? "lexicon" : "extract";
    into.reject.push({ kind, tokens: strings(tokens), unless: tokens.skip("unless") ? names(tokens) : [] });
  } else into[clause].push(...strings(tokens));
}

export function emptyFrame(name: Lexeme): FrameSyntax {
  const lists = { keyword: [], label: [], except: [], keep: [], discard: [], key: [], require: [], reject: [] };
  return { name, constants: [], ...lists };
}

/** Frame := Name "matches" ["[" length "]"] (clause ";")... "end" ";" */
function frame(tokens: Tokens, name: Lexeme): FrameSyntax {
  const result = emptyFrame(name);
  if (tokens.skip("[")) {
    result.maxLength = tokens.number();
    tokens.need("]");
  }
  for (const clause of tokens.clauses(FRAME_CLAUSES, "end")) {
    frameClause(tokens, clause, result);
    tokens.need(";");
  }
  return result;
}

/** DublinCore := "dublin-core" (element string,... ";")... "end" ";" */
function dublinCore(tokens: Tokens): Syntax["dublinCore"] {
  const mappings: Syntax["dublinCore"] = [];
  for (const element of tokens.clauses(FIELDS, "end")) {
    mappings.push({ element, forms: strings(tokens) });
    tokens.need(";");
  }
  return mappings;
}

function statement(tokens: Tokens, into: Syntax): void {
  if (tokens.skip("dublin-core")) into.dublinCore.push(...dublinCore(tokens));
  else if (tokens.sees("site")) into.sites.push(site(tokens));
  else if (tokens.skip("lexicon")) {
    const name = tokens.string().text;
    tokens.need("has");
    into.lexicons.set(name, textsOf(strings(tokens)));
  } else if (!/^\p{Lu}/u.test(tokens.peek().text)) {
    const keywords = ["lexicon", "site", "dublin-core"];
    tokens.expected('"lexicon", "dublin-core", "site" or a name that begins with a capital', keywords);
  } else {
    const name = tokens.name();
    if (tokens.sees("[") && tokens.sees("->", 1)) {
      for (const part of ["[", "->", "object", "]"]) tokens.need(part);
      into.objects.push(name);
    } else if (tokens.sees("[")) into.relationships.push(relationship(tokens, name));
    else if (tokens.skip("matches")) into.frames.push(frame(tokens, name));
    else tokens.expected('"[" or "matches"', ["matches"]);
  }
  tokens.need(";");
}

export function parseOntology(source: string, name: string): Syntax {
  const tokens = new Tokens(source, name);
  const syntax: Syntax = { objects: [], relationships: [], frames: [], sites: [], lexicons: new Map(), dublinCore: [] };
  while (tokens.peek().kind !== "end") statement(tokens, syntax);
  return syntax;
}
