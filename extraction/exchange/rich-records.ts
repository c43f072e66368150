import { buildEntry, type EntryBuilder } from "../catalogues/entry.ts";
import { describeMarc } from "../catalogues/marc/describe.ts";
import { marcRecordOf } from "../catalogues/marc/xml.ts";
import type { CatalogueEntry } from "../catalogues/model.ts";
import { describeMods } from "../catalogues/mods/describe.ts";
import type { XmlNode } from "../catalogues/xml/tree.ts";
import type { RichFormat } from "./oai-page.ts";

/** One that cannot be read, or that a repository's crosswalk left without a title, is better taken in Dublin Core. */
function titledEntry(describe: (entry: EntryBuilder) => void): CatalogueEntry | undefined {
  const entry = buildEntry({ number: 1 }, describe);
  return "values" in entry && entry.values.title ? entry : undefined;
}

export const READERS: Record<RichFormat, (node: XmlNode) => CatalogueEntry | undefined> = {
  mods: (node) => titledEntry((entry) => describeMods(entry, node)),
  marcxml: (node) => titledEntry((entry) => describeMarc(entry, marcRecordOf(node))),
};
