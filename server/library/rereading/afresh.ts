import { retry } from "es-toolkit";
import pMap from "p-map";
import { InputError } from "../../../extraction/input-error.ts";
import type { Layout } from "../../../extraction/layout/model.ts";
import type { Pool } from "../../../extraction/pool/pool.ts";
import { LAYOUT_VERSION } from "../../../extraction/versions.ts";
import type { Document } from "../../generated/prisma/client.ts";
import { type Templates, templatesOf } from "../classes/templates/live-templates.ts";
import type { Library } from "../core/library.ts";
import { makeLayout, storedLayoutJsonOf } from "../documents/layouts.ts";
import { canBeLaidOut } from "../documents/renditions.ts";
import type { Extracted } from "../intake/jobs/cataloguing.ts";
import type { Rereadable } from "./outdated.ts";

/** What the present reader makes of a document. */
export interface FreshReading extends Extracted {
  document: Rereadable;
  home: { recordId: string };
  layout: Layout;
  /** Where the stored layout would not do: the one that it replaces, unless that was lost. */
  remade?: { replaces: Layout | undefined };
}

export interface FailedReading {
  document: Rereadable;
  error: unknown;
}

function isCurrent(layout: Layout, { titlePage, titlePageChosen, laidOut }: Document): boolean {
  if (laidOut && !layout.laidOut) return false;
  return layout.version === LAYOUT_VERSION && (!titlePageChosen || layout.titlePage === titlePage);
}

async function readOne(
  library: Library,
  document: Rereadable,
  { templateId, template, nearTemplates }: Templates,
  pool: Pool,
): Promise<FreshReading> {
  const known = { document, templateId, home: { recordId: document.sources[0].recordId } };
  const storedJson = await storedLayoutJsonOf(library, document);
  const stored: Layout | undefined = storedJson && JSON.parse(storedJson);
  const wanted = canBeLaidOut(library, document) ? { ...document, laidOut: true } : document;
  const layout = stored && isCurrent(stored, wanted) ? stored : await makeLayout(library, wanted, pool);
  const extraction = await pool.run("extract", { layout, template, nearTemplates });
  return { ...known, extraction, layout, ...(layout !== stored && { remade: { replaces: stored } }) };
}

/**
 * Reads documents with the present reader, and hands each reading to `use`. It stores nothing itself. A document that
 * fails costs only itself.
 */
export async function readAfresh<Result>(
  library: Library,
  documents: Rereadable[],
  pool: Pool,
  use: (reading: FreshReading) => Promise<Result>,
): Promise<{ results: Result[]; unread: FailedReading[] }> {
  const templates = await templatesOf(library, documents);
  const unread: FailedReading[] = [];
  const attempt = async (document: Rereadable): Promise<Result> =>
    use(await readOne(library, document, templates(document), pool));
  async function read(document: Rereadable): Promise<Result[]> {
    try {
      // A fault of the machine, such as a process that was ended, may pass. One of the file does not.
      return [
        await retry(() => attempt(document), { retries: 1, shouldRetry: (error) => !(error instanceof InputError) }),
      ];
    } catch (error) {
      unread.push({ document, error });
      return [];
    }
  }
  const results = await pMap(documents, read, { concurrency: library.settings.processes });
  return { results: results.flat(), unread };
}
