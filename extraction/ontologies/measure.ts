import { sumBy, zip } from "es-toolkit";
import { median } from "../numbers.ts";
import type { ObjectSet, Ontology } from "./model.ts";

/** One number for each field of an ontology. */
export type Vector = readonly number[];

const dot = (a: Vector, b: Vector): number => sumBy(zip(a, b), ([one, other]) => one * other);

const magnitude = (vector: Vector): number => Math.sqrt(dot(vector, vector));

/** What one record holds on average. */
export function ontologyVector({ fields }: Ontology): Vector {
  return fields.map(({ average }) => average);
}

/** 1 when a text has its values in just the proportions that the ontology expects; 0 when it has none. */
export function cosine(expected: Vector, found: Vector): number {
  return dot(expected, found) / (magnitude(expected) * magnitude(found)) || 0;
}

/** Roughly how many records a text holds. */
export function recordEstimate(expected: Vector, found: Vector): number {
  return magnitude(found) / magnitude(expected);
}

/** A field that fewer records than this have says little about how many records there are. */
const TELLING_AVERAGE = 0.4;

/** What is left of a record's likeness when nothing says what kind of thing it is. */
const UNNAMED = 0.75;

/** Whether nearly every record has a value of the field. */
export const isUsual = ({ average }: ObjectSet): boolean => average >= 0.9;

/** The measure of a text that should be one record. */
export class RecordMeasure {
  readonly #squares: Vector;
  readonly #allSquares: number;
  readonly #telling: number[];
  readonly #required: number[][];

  constructor({ fields, required }: Ontology) {
    this.#required = required.map((names) =>
      fields.filter(({ name }) => names.includes(name)).map(({ index }) => index),
    );
    this.#squares = fields.map(({ average }) => Math.min(average, 1) ** 2);
    this.#allSquares = sumBy(this.#squares, Number);
    this.#telling = fields
      .filter(({ max, average }) => max === 1 && average >= TELLING_AVERAGE)
      .map(({ index }) => index);
  }

  /** The cosine, with each field counted once: twelve authors make a record no less likely than three. */
  completeness(found: Vector): number {
    const present = this.#squares.reduce((sum, square, at) => (found[at] ? sum + square : sum), 0);
    return Math.sqrt(present / this.#allSquares) || 0;
  }

  /** How many records the text seems to hold: the median number of values in the fields that take only one. */
  crowding(found: Vector): number {
    return median(found.filter((count, at) => count > 0 && this.#telling.includes(at))) || 1;
  }

  /** The first required fields are those that say what kind of thing a record is. */
  isNamed(found: Vector): boolean {
    return this.#required[0]?.some((at) => found[at]) ?? true;
  }

  /** What the discard threshold is set on. */
  likeness(found: Vector): number {
    return this.completeness(found) * (this.isNamed(found) ? 1 : UNNAMED);
  }

  hasRequired(found: Vector): boolean {
    return this.#required.every((choices) => choices.some((at) => found[at]));
  }

  /** Whether the number of a field's values says how many records there are. */
  isTelling({ index }: { index: number }): boolean {
    return this.#telling.includes(index);
  }

  /** How many of the fields that take one value have several. */
  repeatedFields(found: Vector): number {
    return found.filter((count, at) => count > 1 && this.#telling.includes(at)).length;
  }

  /** As `crowding`, but it also notices a value too many here and there, as when a chunk takes in part of the next. */
  clutter(found: Vector): number {
    return this.crowding(found) * (1 + 0.04 * this.repeatedFields(found));
  }

  /** What the repairs climb. It rises as fields are filled, and falls when a second record is taken in. */
  of(found: Vector): number {
    return this.completeness(found) / Math.sqrt(this.crowding(found));
  }
}
