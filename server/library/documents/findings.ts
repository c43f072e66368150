// A shortcut. The process that has just made a layout also works out its signature and its values, and the `classify` and
// `extract` jobs take them from here. When each job opens the layout again, an import takes over twice as long as
// `recto extract`, and a single upload meanwhile takes twice as long.
import { LRUCache } from "lru-cache";
import type { Pool } from "../../../extraction/pool/pool.ts";
import type { Findings, LayoutFacts } from "../../../extraction/pool/tasks.ts";
import type { Document } from "../../generated/prisma/client.ts";
import { putText } from "../../storage/derived.ts";
import type { Library } from "../core/library.ts";
import { layoutKey, type Readable, readRequestFor } from "./layouts.ts";

const latest = new LRUCache<string, Findings>({ max: 200 });
const keyOf = ({ sha256, titlePage }: Pick<Document, "sha256" | "titlePage">): string => `${sha256} ${titlePage}`;

/** Undefined unless this process has read the document lately. */
export const findingsOf = (document: Readable): Findings | undefined => latest.get(keyOf(document));

/** Reads the original, stores its layout in place of any other, and keeps the findings. */
export async function readWithFindings(library: Library, document: Readable, pool: Pool): Promise<LayoutFacts> {
  const { json, facts, findings } = await pool.run("readWithFindings", await readRequestFor(library, document, pool));
  await putText(library.storage, layoutKey(document), json);
  latest.set(keyOf({ ...document, ...facts }), findings);
  return facts;
}
