// Holds every format of OAI-PMH to its official schema: on a running library's records, and on made-up ones that use every field.
// Usage: check-formats.js SCHEMAS BASE_URL SCRATCH
import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { splitAt } from "../common/non-empty.ts";
import { ARTICLE, BARE, REPORT, THESIS, written } from "../e2e/testing/made-up/works.ts";
import { ROLE_NAMES } from "../extraction/values/vocabularies/roles.ts";
import { WORK_TYPES } from "../extraction/values/vocabularies/types.ts";
import { canCarry } from "../server/formats/demands.ts";
import type { Item } from "../server/formats/item.ts";
import { OAI_FORMATS } from "../server/formats/oai-formats.ts";

const [official = "", base = "", scratch = ""] = process.argv.slice(2);

/** OpenAIRE has its own schema for DataCite's namespace, so no one schema can check all the formats in their envelope. */
const ENVELOPE = "schemas/driver.xsd";
const SCHEMAS: Partial<Record<string, string>> = {
  oai_openaire: "formats/openaire/openaire.xsd",
  oai_datacite: "formats/oai_datacite/driver.xsd",
  oai_etdms: "formats/etdms/etdms.xsd",
};

const MADE_UP: Item[] = [
  THESIS,
  REPORT,
  ARTICLE,
  BARE,
  ...WORK_TYPES.map(({ code }) => ({ ...REPORT, values: { ...REPORT.values, type: [code] } })),
  ...ROLE_NAMES.map((role) => ({ ...THESIS, qualifiers: { contributor: [{ role }] } })),
  // Each field missing in turn, since a schema may refuse an element that is left empty.
  ...[THESIS, REPORT, ARTICLE].flatMap((item) =>
    Object.keys(item.values).map((missing) => ({
      ...item,
      values: Object.fromEntries(Object.entries(item.values).filter(([field]) => field !== missing)),
    })),
  ),
];

function validate(name: string, documents: string[], schema: string): void {
  const files = documents.map((xml, at) => {
    const file = join(scratch, `${name}-${at}.xml`);
    writeFileSync(file, xml);
    return file;
  });
  const env = { ...process.env, XML_CATALOG_FILES: resolve(official, splitAt(schema, "/")[0], "catalog.xml") };
  const options = ["--nonet", "--noout", "--nowarning", "--schema", resolve(official, schema)];
  const { status, stderr, error } = spawnSync("xmllint", [...options, ...files], { env, encoding: "utf8" });
  if (status === 0) return;
  console.error(error ?? stderr.replace(/.* validates\n/g, ""));
  process.exitCode = 1;
}

async function pagesOf(prefix: string): Promise<string[]> {
  const pages: string[] = [];
  for (let query: string | undefined = `metadataPrefix=${prefix}`; query;) {
    const page: string = await (await fetch(`${base}?verb=ListRecords&${query}`)).text();
    pages.push(page);
    const token: string | undefined = /<resumptionToken[^>]*>([^<]+)</.exec(page)?.[1];
    query = token && `resumptionToken=${token}`;
  }
  return pages;
}

const METADATA = /<metadata>.*?<\/metadata>/gs;
const INSIDE_METADATA = /(?<=<metadata>).*?(?=<\/metadata>)/gs;

for (const [prefix, format] of OAI_FORMATS) {
  const pages = await pagesOf(prefix);
  const served = pages.flatMap((page) => page.match(INSIDE_METADATA) ?? []);
  const madeUp = MADE_UP.filter((item) => canCarry(prefix, item)).map((item) => written(format, item));
  validate(
    `${prefix}-envelope`,
    pages.map((page) => page.replace(METADATA, "")),
    ENVELOPE,
  );
  validate(prefix, [...served, ...madeUp], SCHEMAS[prefix] ?? ENVELOPE);
  console.log(`${prefix}: ${served.length} served records and ${madeUp.length} made-up ones were held to the schema.`);
  // A library of reports may well have no thesis.
  if (served.length === 0 && prefix !== "oai_etdms") {
    console.error(`${prefix} serves no record.`);
    process.exitCode = 1;
  }
}
