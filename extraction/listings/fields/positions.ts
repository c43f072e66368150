import type { ObjectSet } from "../../ontologies/model.ts";
import { contains, firstFrom, lengthOf, type Span, within } from "../../spans.ts";
import { firstWord } from "../../values/text.ts";
import { isCell, type Node, type Phrase, textOf } from "../page/page.ts";
import type { Evidence } from "./evidence.ts";
import { GUESS, type Match } from "./matches.ts";

/** With fewer records than this, what they have in common may be chance. */
const FEWEST_RECORDS = 3;

/** The first, second or a later phrase under one path of a record's markup. */
interface Position {
  /** How many records have a phrase there. */
  count: number;
  /** By field: in how many of them it holds a value. */
  votes: Map<ObjectSet, number>;
  /** Its text, while that is the same in every record. */
  fixed: string | undefined;
}

/** Knows what each position in the markup holds across a page's records. */
export class Positions {
  /** The records, with those that only their entry's parts may show to be such. */
  readonly entries: Span[];
  readonly #phrases: Phrase[];
  /** In the order of the page's phrases. */
  readonly #positions: (Position | undefined)[];

  constructor({ page, candidates }: Evidence, records: Span[], entries: Span[]) {
    this.entries = entries;
    this.#phrases = page.phrases;
    this.#positions = page.phrases.map(() => undefined);
    const known = new Map<string, Position>();
    for (const record of records.length >= FEWEST_RECORDS ? records : []) {
      const first = firstFrom(page.phrases, record.start);
      const seen = new Map<string, number>();
      for (const [at, phrase] of within(page.phrases, record).entries()) {
        const path = pathOf(phrase.node, record);
        const before = seen.get(path) ?? 0;
        seen.set(path, before + 1);
        const text = textOf(page, phrase);
        const position = known.get(`${before} ${path}`) ?? { count: 0, votes: new Map(), fixed: text };
        known.set(`${before} ${path}`, position);
        position.count++;
        if (position.fixed !== text) position.fixed = undefined;
        const voters = within(candidates, phrase).filter((match) => isVoter(match, phrase));
        for (const field of new Set(voters.map((match) => match.field)))
          position.votes.set(field, (position.votes.get(field) ?? 0) + 1);
        this.#positions[first + at] = position;
      }
    }
  }

  #of({ start }: Span): Position | undefined {
    return this.#positions[firstFrom(this.#phrases, start + 1) - 1];
  }

  /** The share of the records in which the position of this text holds a value of the field. */
  share(span: Span, field: ObjectSet): number {
    const position = this.#of(span);
    return position && position.count >= FEWEST_RECORDS ? (position.votes.get(field) ?? 0) / position.count : 0;
  }

  /** How many records have something in the same position. */
  count(phrase: Phrase): number {
    return this.#of(phrase)?.count ?? 0;
  }

  /** Whether the position has the same few words in every record, as a button does. */
  isFixed(phrase: Phrase): boolean {
    return this.count(phrase) >= FEWEST_RECORDS && this.#of(phrase)?.fixed !== undefined;
  }
}

/** A word that a long text merely mentions says nothing of what that text is. */
function isVoter(match: Match, phrase: Phrase): boolean {
  return (
    match.weight > GUESS &&
    (match.field.type !== "text" || lengthOf(phrase) < 60 || lengthOf(match) > lengthOf(phrase) / 3)
  );
}

const plainClass = (className: string): string => firstWord(className).replace(/\d+|odd|even/g, "");

function pathOf(node: Node, record: Span): string {
  let path = "";
  for (
    let step: Node | undefined = node;
    step?.parent && contains(record, step) && lengthOf(step) < lengthOf(record);
    step = step.parent
  ) {
    path += isCell(step)
      ? `/${step.parent.children.findIndex((cell) => cell === step)}`
      : `/${step.tag}.${plainClass(step.className)}`;
  }
  return path;
}
