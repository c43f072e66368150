import type { Field } from "../values/model.ts";
import type { HostScheme } from "../values/qualifiers.ts";
import type { RoleName } from "../values/vocabularies/roles.ts";

/** Says of each line of a page whether it holds. `offset` is its place in the XML, where it was read from XML. */
export type Condition =
  | { kind: "test"; name: string; args: Argument[]; offset?: number }
  | { kind: "reference"; name: string; offset?: number }
  | { kind: "not"; operand: Condition }
  | { kind: "and" | "or"; operands: Condition[] };

export type Argument = number | string | Condition;

/** Which line is meant, relative to the one that meets the condition. */
export const INCLUSIVE = ["before", "current", "after"] as const;

export interface Boundary {
  condition: Condition;
  inclusive: (typeof INCLUSIVE)[number];
}

/** Works on the text of the lines chosen. */
export type Step =
  | { kind: "take"; pattern: string; as?: string }
  | { kind: "replace"; pattern: string; with: string }
  | { kind: "split"; pattern: string };

export const ORDERS = ["reading", "rows", "column"] as const;
export type Order = (typeof ORDERS)[number];

export const WORD_STYLES = ["bold", "light", "italic", "upright"] as const;
export type WordStyle = (typeof WORD_STYLES)[number];

export const TRUSTS = ["low", "high", "full"] as const;
export type Trust = (typeof TRUSTS)[number];

export interface Rule {
  /** A field, or the name of an anchor. */
  name: string;
  /** An anchor finds lines for other rules to refer to, and gives no value. */
  anchor?: boolean;
  /** How often the rule must find something: 0 unless told. */
  min?: number;
  /** How many runs from `begin` to `end` it takes: 1 unless told. */
  max?: number;
  /** `title`, `title+1`, `3`, `last` or `any`. */
  page?: string;
  order?: Order;
  lines?: "joined" | "separate";
  /** Of its lines, only the words that are set so. */
  words?: WordStyle;
  /** A field's later rules run only while it is `missing`, unless they say `always`. */
  when?: "missing" | "always";
  /** How much its valid values count against general extraction: with `full`, unless told, they always win. */
  trust?: Trust;
  /** Of the names that it reads. */
  role?: RoleName;
  /** Of the host that it reads. */
  scheme?: HostScheme;
  /** The wordings of a form's label. The rule sees only what is written in that label's cell. */
  cells?: string[];
  /** The wordings of a row's label. The rule sees only what follows that label, down to the next. */
  rows?: string[];
  within?: Condition;
  begin?: Boundary;
  end?: Boundary;
  keep?: Condition;
  steps?: Step[];
  constant?: string;
  /** Its line in the XML. */
  line?: number;
}

/** How a field came out in the documents of the class that a person checked. */
export interface Check {
  field: Field;
  documents: number;
  /** In how many the field's rules read it rightly, and in how many they read something else. */
  right: number;
  wrong: number;
  /** In how many the reader was right without a template. */
  reader: number;
  /** In how many the field is not printed. */
  empty: number;
}

export interface Template {
  name?: string;
  /** The template reads the first page on which each of these holds for some line, and fits only if there is one. */
  requires: Condition[];
  /** Labels of a form's cells that no rule reads. They still show where the other cells end. */
  labels: string[];
  rules: Rule[];
  /** Fields that the class does not have, whatever else may look like one. */
  lacks: Field[];
  /** Lines that stand on every cover, and so are no title. */
  fixed: string[];
  checks: Check[];
}

/** In `end` and `keep`, this refers to the line on which the run began. */
export const BEGIN = "begin";

export const testOf = (name: string, ...args: Argument[]): Condition => ({ kind: "test", name, args });
export const referenceTo = (name: string): Condition => ({ kind: "reference", name });
export const not = (operand: Condition): Condition => ({ kind: "not", operand });

function combined(kind: "and" | "or", parts: Condition[]): Condition {
  const operands = parts.flatMap((part) => (part.kind === kind ? part.operands : [part]));
  return operands.length === 1 && operands[0] ? operands[0] : { kind, operands };
}
export const allOf = (...parts: Condition[]): Condition => combined("and", parts);
export const anyOf = (...parts: Condition[]): Condition => combined("or", parts);

export type FieldReference = Extract<Condition, { kind: "reference" }>;

export function referencesIn(argument: Argument | undefined): FieldReference[] {
  if (typeof argument !== "object") return [];
  if (argument.kind === "reference") return [argument];
  if (argument.kind === "not") return referencesIn(argument.operand);
  return (argument.kind === "test" ? argument.args : argument.operands).flatMap(referencesIn);
}

/** The other fields and anchors that a rule needs. */
export function referencesOf(rule: Rule): FieldReference[] {
  return [rule.within, rule.begin?.condition, rule.end?.condition, rule.keep]
    .flatMap(referencesIn)
    .filter(({ name }) => name !== BEGIN);
}
