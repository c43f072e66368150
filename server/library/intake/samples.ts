import type { Import } from "../../generated/prisma/client.ts";
import { permit } from "../access/permissions.ts";
import { createCollection, findCollection } from "../collections/collections.ts";
import type { Caller } from "../core/caller.ts";
import { startImport } from "./imports/imports.ts";
import { addFile } from "./imports/uploads.ts";

const SAMPLES = {
  slug: "samples",
  name: "Samples",
  description:
    "Made-up reports in a few cover styles, and two made-up listings, to try Recto with. None of the people or organisations exist.",
};

/** Imports the made-up reports, as any other files would be. */
export async function loadSamples(caller: Caller): Promise<Import> {
  permit(caller, "manage collections");
  const { sampleReports } = await import("../../../samples/reports.ts");
  if (!(await findCollection(caller, SAMPLES.slug))) await createCollection(caller, SAMPLES);
  const started = await startImport(caller, SAMPLES.slug);
  for (const report of sampleReports()) {
    await addFile(caller, { importId: started.id, path: report.name, bytes: [await report.pdf()] });
  }
  for (const { name, html } of (await import("../../../samples/listings.ts")).sampleListings()) {
    await addFile(caller, { importId: started.id, path: name, bytes: [Buffer.from(html)] });
  }
  return started;
}
