import type { EntryCounts } from "../../../server/library/intake/catalogues/packages.ts";
import { type Client, unlessOlder } from "../../library/client.ts";
import { counted } from "../../wording.ts";
import { type CatalogueFlags, choicesOf } from "./options.ts";
import { previewInWords, type ShownPreview, warnOfUnused } from "./preview.ts";

export interface ImportedPackage {
  preview: ShownPreview;
  written: EntryCounts;
}

/** Before any file is declared. The library finds a catalogue in a zip by itself. */
export async function prepareCatalogues(
  client: Client,
  importId: string,
  expected: boolean,
  flags: CatalogueFlags,
): Promise<void> {
  const mapping = choicesOf(flags);
  if (!expected && mapping.length === 0 && !flags.encoding) return;
  const mutation = `mutation($importId: ID!, $expected: Boolean, $encoding: String, $mapping: [LeftoverChoice!]) {
    prepareCatalogues(importId: $importId, expected: $expected, encoding: $encoding, mapping: $mapping) { id } }`;
  await client.ask(mutation, { importId, expected, encoding: flags.encoding, mapping }).catch(unlessOlder);
}

/** All that could be sent has been. */
export async function closePackage(client: Client, id: string): Promise<void> {
  await client.ask("mutation($id: ID!) { continueImport(id: $id) { id } }", { id }).catch(unlessOlder);
}

export async function packageOf(client: Client, id: string): Promise<ImportedPackage | undefined> {
  const query = `query($id: ID!) { import(id: $id) { package {
    written { new joined updated unchanged failed withdrawn }
    preview { catalogues { format path count } entries known failed hidden files closedFiles missingFiles otherFiles
      leftovers { name count samples to } } } } }`;
  const answer = await client.ask<{ package: ImportedPackage | null }>(query, { id }).catch(unlessOlder);
  const found = answer?.package;
  return found?.preview?.catalogues.length ? found : undefined;
}

export function reportPackage(
  id: string,
  found: ImportedPackage | undefined,
  flags: CatalogueFlags & { json?: boolean },
): void {
  warnOfUnused(choicesOf(flags), found?.preview);
  if (!found) return;
  const { preview, written } = found;
  const changed = written.new + written.updated + written.joined;
  const say = flags.json ? console.error : console.log;
  say(previewInWords(preview));
  say(
    `Records: ${written.new} new, ${written.updated + written.joined} updated, ${written.unchanged} unchanged.` +
      (changed > 0 ? ` To take ${counted(changed, "change")} back: recto undo-import ${id}` : ""),
  );
}
