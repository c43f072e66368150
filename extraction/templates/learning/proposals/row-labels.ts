import { sumBy } from "es-toolkit";
import { isSameRow } from "../../../layout/geometry.ts";
import type { Word } from "../../../layout/model.ts";
import { fold, similarity } from "../../../values/text.ts";
import { isEnglishWord } from "../../../words/english.ts";
import { CODE, endsLabel } from "../../running/row-label.ts";
import { firstWordOf } from "../examples/locate.ts";
import type { LocatedField } from "../examples/located-field.ts";

const MOST_WORDS = 4;
const MOST_LABELS = 4;

/** The words before a value in its own line, or else the line to its left. */
function leadsIn(field: string, { lines, places, values }: LocatedField): Word[][] {
  return places.map(({ begin }) => {
    const line = lines[begin]!;
    const own = line.words.slice(0, firstWordOf(field, values, line)).filter(({ text }) => fold(text));
    const left = lines.filter(({ box }) => isSameRow(box, line.box) && box.right <= line.box.left);
    const [nearest] = left.filter(({ text }) => fold(text).length > 1).sort((a, b) => b.box.right - a.box.right);
    return own.length > 0 ? own : (nearest?.words.filter(({ text }) => fold(text)) ?? []);
  });
}

/** The label that some words end with. It has no figures, which change from one document to the next, unless it is a code. */
function labelIn(words: Word[]): { text: string; isMarked: boolean } | undefined {
  const last = words.at(-1);
  if (!last) return undefined;
  if (CODE.test(last.text)) return words.length === 1 ? { text: last.text, isMarked: true } : undefined;
  const start = words.findLastIndex((word) => /\d/.test(word.text) || (word !== last && endsLabel(word))) + 1;
  const own = words.slice(start);
  if (own.length === 0 || (own.length > MOST_WORDS && !endsLabel(last))) return undefined;
  const text = own
    .slice(-MOST_WORDS)
    .map((word) => word.text)
    .join(" ")
    .replace(/[\s:：;,]+$/, "");
  return fold(text).length > 1 ? { text, isMarked: endsLabel(last) } : undefined;
}

/** Labels that may announce a field's row. OCR spells one in many ways, so the spelling most like the others comes first. */
export function rowLabelsOf(field: string, locatedFields: LocatedField[]): { text: string; isMarked: boolean }[] {
  const labels = locatedFields.flatMap((located) => leadsIn(field, located).flatMap((lead) => labelIn(lead) ?? []));
  const merit = (text: string): number =>
    sumBy(labels, (other) => similarity(text, other.text)) +
    0.5 * Number(text.match(/\p{L}{2,}/gu)?.every(isEnglishWord) ?? true);
  // OCR may lose a colon, so one that any example shows counts for all.
  const isMarked = (text: string): boolean =>
    labels.some((other) => other.isMarked && similarity(text, other.text) > 0.6);
  const distinct = new Map(labels.map(({ text }) => [fold(text), { text, isMarked: isMarked(text) }]));
  return [...distinct.values()].sort((a, b) => merit(b.text) - merit(a.text)).slice(0, MOST_LABELS);
}
