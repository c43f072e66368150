import type { Word } from "../../layout/model.ts";
import type { Field } from "../../values/model.ts";
import type { Qualifiers } from "../../values/qualifiers.ts";
import type { Ranked } from "../choosing/rank.ts";
import type { Front } from "../front.ts";
import type { PreparedPage, PageLine } from "../prepared-page.ts";

/** A value that a label, a formula or the shape of a citation gives. No model weighs it. */
export interface Particular {
  field: Field;
  /** In house form. */
  text: string;
  printed: string;
  qualifiers?: Qualifiers;
  page: PreparedPage;
  lines: readonly PageLine[];
  /** Its own words, if they are known. */
  words?: readonly Word[];
  /** Its kind of evidence, in words for its origin. */
  rule: string;
  /** Whether that kind is right about nineteen times in twenty. What is not, is only offered. */
  isSure: boolean;
}

/** A document, with what the models have made of it. */
export interface RankedFront {
  front: Front;
  ranked: Map<Field, Ranked[]>;
}

/** The reader's first choice for a field. */
export const bestOf = (field: Field, { ranked }: RankedFront): Ranked | undefined => ranked.get(field)?.[0];

/** Whether the reader's first choice for a field stands on a line. A candidate may have a copy, which shares its box. */
export const isLineOf = (field: Field, line: PageLine, known: RankedFront): boolean =>
  bestOf(field, known)?.candidate.lines.some(({ box }) => box === line.box) ?? false;
