import type { ObjectSet } from "../ontologies/model.ts";
import type { Evidence } from "./evidence.ts";
import { GUESS, type Match } from "./matches.ts";
import { isCell, type Node } from "./page.ts";
import type { Phrase } from "./phrases.ts";
import { contains, firstFrom, lengthOf, type Span, within } from "./spans.ts";

/** With fewer records than this, what they have in common may be chance. */
const FEWEST_RECORDS = 3;

/** Knows what each position in the markup holds across a page's records. */
export class Positions {
  readonly #keys = new Map<Phrase, string>();
  readonly #counts = new Map<string, number>();
  readonly #votes = new Map<string, Map<ObjectSet, number>>();
  readonly #texts = new Map<string, Set<string>>();
  readonly #phrases: Phrase[];

  constructor(evidence: Evidence, records: Span[]) {
    const { page } = evidence;
    this.#phrases = page.phrases;
    for (const record of records.length >= FEWEST_RECORDS ? records : []) {
      const seen = new Map<string, number>();
      for (const phrase of within(page.phrases, record)) {
        const path = pathOf(phrase.node, record);
        seen.set(path, (seen.get(path) ?? 0) + 1);
        const key = `${path} ${seen.get(path)}`;
        this.#keys.set(phrase, key);
        this.#counts.set(key, (this.#counts.get(key) ?? 0) + 1);
        if (!this.#votes.has(key)) {
          this.#votes.set(key, new Map());
          this.#texts.set(key, new Set());
        }
        this.#texts.get(key)!.add(page.text.slice(phrase.start, phrase.end));
        const votes = this.#votes.get(key)!;
        const fields = new Set(
          within(evidence.candidates, phrase)
            .filter((match) => isVoter(match, phrase))
            .map(({ field }) => field),
        );
        for (const field of fields) votes.set(field, (votes.get(field) ?? 0) + 1);
      }
    }
  }

  keyOf(phrase: Phrase): string | undefined {
    return this.#keys.get(phrase);
  }

  /** The share of the records in which the position of this text holds a value of the field. */
  share(span: Span, field: ObjectSet): number {
    const key = this.#keys.get(this.#phrases[firstFrom(this.#phrases, span.start + 1) - 1]!);
    const count = this.#counts.get(key ?? "") ?? 0;
    return count < FEWEST_RECORDS ? 0 : (this.#votes.get(key!)!.get(field) ?? 0) / count;
  }

  /** How many records have something in the same position. */
  count(phrase: Phrase): number {
    return this.#counts.get(this.#keys.get(phrase) ?? "") ?? 0;
  }

  /** Whether the position has the same few words in every record, as a button does. */
  isFixed(phrase: Phrase): boolean {
    const key = this.#keys.get(phrase) ?? "";
    return this.count(phrase) >= FEWEST_RECORDS && this.#texts.get(key)!.size === 1;
  }
}

/** A word that a long text merely mentions says nothing of what that text is. */
function isVoter(match: Match, phrase: Phrase): boolean {
  return (
    match.weight > GUESS &&
    (match.field.type !== "text" || lengthOf(phrase) < 60 || lengthOf(match) > lengthOf(phrase) / 3)
  );
}

function pathOf(node: Node, record: Span): string {
  let path = "";
  for (
    let step: Node | undefined = node;
    step?.parent && contains(record, step) && lengthOf(step) < lengthOf(record);
    step = step.parent
  ) {
    path += isCell(step)
      ? `/${step.parent.children.indexOf(step)}`
      : `/${step.tag}.${step.className.split(" ", 1)[0]!.replace(/\d+|odd|even/g, "")}`;
  }
  return path;
}
