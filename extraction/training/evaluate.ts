import { extract } from "../metadata/extract.ts";
import type { Extraction } from "../values/model.ts";
import type { Labelled } from "./document.ts";
import { dealFolds } from "./folds.ts";
import { type Report, train } from "./train.ts";

const PARTS = 5;

/** Reads each real document with models that were trained from the start without its source. */
export function readOutOfSource(real: Labelled[], madeUp: Labelled[], report: Report): Map<Labelled, Extraction> {
  const extractions = new Map<Labelled, Extraction>();
  dealFolds(real, PARTS).forEach((part, at) => {
    const others = real.filter((document) => !part.includes(document));
    const { models } = train([...others, ...madeUp], (step) => report(`Part ${at + 1} of ${PARTS}: ${step}`));
    for (const document of part) extractions.set(document, extract({ layout: document.layout }, models));
  });
  return extractions;
}
