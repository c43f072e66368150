import { datacite } from "./xml/datacite.ts";
import { dublinCore } from "./xml/dublin-core.ts";
import { etdms } from "./xml/etdms.ts";
import { marc } from "./xml/marc.ts";
import { mods } from "./xml/mods.ts";
import { openaire } from "./xml/openaire.ts";
import type { XmlFormat } from "./xml/xml-format.ts";

/** By `metadataPrefix`. Those that cannot carry every record are also in `demands.ts`. */
export const OAI_FORMATS = new Map<string, XmlFormat>([
  ["oai_dc", dublinCore],
  ["mods", mods],
  ["marcxml", marc],
  ["oai_openaire", openaire],
  ["oai_datacite", datacite],
  ["oai_etdms", etdms],
]);
