import { remembered } from "../../../extraction/remembered.ts";
import type { Item } from "../item.ts";
import { type Work, workOf } from "../work.ts";
import { bibtexOf } from "./bibtex.ts";
import { fullCslOf } from "./csl.ts";
import { CitationKeys } from "./keys.ts";
import { risOf } from "./ris.ts";

type Writer = (records: Item[], context: { origin: string }) => string;

/** An export hands the same context to each of its batches, so that is what its keys are kept by. */
const keysOf = remembered<object, CitationKeys>(() => new CitationKeys());

function withKeys(write: (work: Work, key: string) => string, between = ""): Writer {
  return (records, context) => {
    const keys = keysOf(context);
    const works = records.map((record) => workOf(record, context.origin));
    return works.map((work) => write(work, keys.next(work))).join(between);
  };
}

const writeRis: Writer = (records, { origin }) => records.map((record) => risOf(workOf(record, origin))).join("");

/** The exports for reference managers. */
export const CITING_FORMATS = {
  bibtex: { extension: "bib", mediaType: "application/x-bibtex", write: withKeys(bibtexOf) },
  ris: { extension: "ris", mediaType: "application/x-research-info-systems", write: writeRis },
  csl: {
    extension: "json",
    mediaType: "application/vnd.citationstyles.csl+json",
    head: (): string => "[\n",
    write: withKeys((work, key) => JSON.stringify({ ...fullCslOf(work), "citation-key": key }), ",\n"),
    between: ",\n",
    tail: "\n]\n",
  },
};
