import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { jsonEntries } from "../../syntax/json-lines.ts";
import { readTextFile } from "../../syntax/text-file.ts";
import type { LabelledPage } from "./labelled-page.ts";

interface ListingTruth {
  file: string;
  site?: string;
  /** A shipped ontology's name. Any other word says that none fits. */
  ontology: string;
  records?: Record<string, unknown>[];
}

/** The pages that a folder's truth.jsonl lists. */
export async function readLabelledPages(folder: string, shipped: string[]): Promise<LabelledPage[]> {
  const truthFile = join(folder, "truth.jsonl");
  const truths = jsonEntries(await readTextFile(truthFile), truthFile).map(({ entry }) => entry as ListingTruth);
  return Promise.all(
    truths.map(async ({ file, site, ontology, records = [] }) => ({
      name: file,
      site: site ?? file,
      page: { url: pathToFileURL(join(folder, file)).href, bytes: await readFile(join(folder, file)) },
      ontology: shipped.includes(ontology) ? ontology : undefined,
      records: records.map((record) =>
        Object.fromEntries(Object.entries(record).map(([name, value]) => [name, [value ?? []].flat().map(String)])),
      ),
    })),
  );
}
