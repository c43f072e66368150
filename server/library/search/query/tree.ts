import type { Range } from "./ranges.ts";

/** The parts of a record in which words stand. `closed` has all that visitors must not find it by. */
export type Scope = "title" | "names" | "abstract" | "other" | "added" | "files" | "closed";

/** The words that a record's files use most. They only rank. */
export type RankingScope = "frequent" | "closedFrequent";

/** One word, or a phrase of several. */
export interface Term {
  kind: "term";
  words: string[];
  /** A phrase's words are always whole. */
  match: "whole" | "beginning" | "near";
  /** Only in this field. */
  field?: string;
  /** Only in these parts of a record. */
  scopes?: (Scope | RankingScope)[];
  /** As it stands in the query, with its quotes. */
  typed: string;
}

export type Leaf =
  | Term
  /** A person, whichever way round the name is written. */
  | { kind: "name"; field: string; text: string }
  | { kind: "identifier"; text: string }
  /** Any of some whole values. */
  | { kind: "value"; field: string; values: string[] }
  | ({ kind: "range"; field: string } & Range)
  | { kind: "has"; field: string }
  | { kind: "records"; ids: string[] };

/** An engine cannot settle every leaf. It can tell which records surely match, and which possibly do. */
export type Side = "sure" | "possible";

export type Tree =
  | Leaf
  | { kind: "and" | "or"; parts: Tree[] }
  | { kind: "not"; part: Tree }
  | { kind: "side"; side: Side; part: Tree };

function joined(kind: "and" | "or", trees: Tree[]): Tree {
  const parts = trees.flatMap((tree) => (tree.kind === kind ? tree.parts : tree));
  const [first, second] = parts;
  return first && !second ? first : { kind, parts };
}

/** Of no parts, every record. */
export const and = (...parts: Tree[]): Tree => joined("and", parts);
/** Of no parts, no record. */
export const or = (...parts: Tree[]): Tree => joined("or", parts);
export const not = (part: Tree): Tree => (part.kind === "not" ? part.part : { kind: "not", part });
export const onSide = (side: Side, part: Tree): Tree => ({ kind: "side", side, part });
export const among = (ids: string[]): Tree => (ids.length > 0 ? { kind: "records", ids } : or());

export const isPhrase = (leaf: Leaf): boolean => leaf.kind === "term" && leaf.words.length > 1;

/** How to make one value of a whole tree, such as a filter or a verdict. */
export interface Reduction<Value> {
  and(parts: Value[]): Value;
  or(parts: Value[]): Value;
  not(part: Value): Value;
  leaf(leaf: Leaf, side: Side): Value;
}

/** A record surely lacks what it cannot possibly have, so the side changes under each `not`. */
export function reduced<Value>(tree: Tree, reduction: Reduction<Value>, side: Side = "sure"): Value {
  switch (tree.kind) {
    case "and":
    case "or":
      return reduction[tree.kind](tree.parts.map((part) => reduced(part, reduction, side)));
    case "not":
      return reduction.not(reduced(tree.part, reduction, side === "sure" ? "possible" : "sure"));
    case "side":
      return reduced(tree.part, reduction, tree.side);
    default:
      return reduction.leaf(tree, side);
  }
}

export interface AskedLeaf {
  leaf: Leaf;
  /** Otherwise it stands under a `not`. */
  isWanted: boolean;
}

export function leavesOf(tree: Tree): AskedLeaf[] {
  return reduced<AskedLeaf[]>(tree, {
    and: (parts) => parts.flat(),
    or: (parts) => parts.flat(),
    not: (part) => part.map(({ leaf, isWanted }) => ({ leaf, isWanted: !isWanted })),
    leaf: (leaf) => [{ leaf, isWanted: true }],
  });
}

export const wantedLeaves = (tree: Tree): Leaf[] =>
  leavesOf(tree).flatMap(({ leaf, isWanted }) => (isWanted ? leaf : []));

export const wantedTerms = (tree: Tree): Term[] => wantedLeaves(tree).filter((leaf) => leaf.kind === "term");

/** One that names no field, and so is looked for in the full text too. */
export const isPlainTerm = (tree: Tree): tree is Term => tree.kind === "term" && !tree.field;

export const hasPlainTerms = (tree: Tree): boolean => leavesOf(tree).some(({ leaf }) => isPlainTerm(leaf));

export const withLeaves = (tree: Tree, replace: (leaf: Leaf) => Tree): Tree =>
  reduced<Tree>(tree, { and: (parts) => and(...parts), or: (parts) => or(...parts), not, leaf: replace });

/** Whether a tree holds, given its leaves. Undefined stands for "not known". */
export function verdictOn(tree: Tree, holds: (leaf: Leaf) => boolean | undefined): boolean | undefined {
  const decidedBy = (decisive: boolean) => (parts: (boolean | undefined)[]) => {
    if (parts.includes(decisive)) return decisive;
    return parts.includes(undefined) ? undefined : !decisive;
  };
  return reduced(tree, {
    and: decidedBy(false),
    or: decidedBy(true),
    not: (part) => (part === undefined ? undefined : !part),
    leaf: holds,
  });
}
