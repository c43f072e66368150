import { startLibrary } from "../../../cli/library/running.ts";
import type { Extraction, Value } from "../../../extraction/values/model.ts";
import { type Library, transaction } from "../../../server/library/core/library.ts";
import { layoutOf, storeLayout } from "../../../server/library/documents/layouts.ts";
import { catalogueSources } from "../../../server/library/records/store/sources.ts";
import { readSettings } from "../../../server/settings.ts";
import { prepareDataFolder } from "../../../server/storage/data-folder.ts";
import type { Recto } from "../recto.ts";

export const OLD_DOUBT = "Little on the page confirms it.";

/** A value that stands near the top of the first page. */
export function madeUpValue(text: string, more: Partial<Value> = {}): Value {
  const origin = { rule: "made up", page: 1, box: { x: 0.1, y: 0.1, width: 0.5, height: 0.05 } };
  return { text, printed: text, origin, confidence: 0.4, doubts: [], ...more };
}

/** Wrong in a way that no reader will be, with no version, and with sentences for doubts. */
export function olderReading(name: string): Extraction {
  return {
    values: {
      title: [madeUpValue(`Misread ${name}`, { doubts: [OLD_DOUBT] })],
      coverage: [madeUpValue("Misread coverage")],
    },
    alternatives: {},
    confidence: 0.123,
    doubts: [`The title: ${OLD_DOUBT}`],
  };
}

/** Leaves every document as the first release would have: its layout, signature and extraction have no version. */
export async function makeOlder(
  library: Library,
  readingOf: (name: string) => Extraction = olderReading,
): Promise<void> {
  const { db } = library;
  for (const { recordId, document } of await db.source.findMany({
    where: { kind: "FILE" },
    include: { document: true },
  })) {
    const { id, name } = document!;
    const { version: _version, ...layout } = await layoutOf(library, document!);
    await storeLayout(library, document!, layout);
    const reading = { kind: "FILE", key: id, documentId: id, extraction: readingOf(name), home: { recordId } } as const;
    await transaction(library, (tx) => catalogueSources(tx, { summary: "Read long ago", actor: "Recto" }, [reading]));
  }
  await db.$executeRaw`UPDATE "ClassEntry" SET signature = signature - 'version'`;
  await db.$executeRaw`UPDATE "Document" SET "layoutVersion" = DEFAULT, "signatureVersion" = DEFAULT, "readerVersion" = DEFAULT`;
}

/** The same for a server's library, between a stop and a start. */
export async function restartAsOlder(server: Recto, readingOf?: (name: string) => Extraction): Promise<void> {
  await server.stop();
  const settings = readSettings({ ...server.environment, RECTO_MEILISEARCH: "off" });
  const { library, stop } = await startLibrary(settings, prepareDataFolder(server.data));
  await makeOlder(library, readingOf).finally(stop);
  await server.start();
}
