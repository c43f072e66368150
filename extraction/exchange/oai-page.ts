import { isUtf8 } from "node:buffer";
import { readFile, writeFile } from "node:fs/promises";
import { decodeBuffer } from "encoding-sniffer";
import { Parser } from "htmlparser2";
import { encodingOf } from "../../common/encoding.ts";
import type { CatalogueEntry } from "../catalogues/model.ts";
import { localName, TreeBuilder, type XmlNode } from "../catalogues/xml/tree.ts";

/** The formats that say more than Dublin Core, the richest first. Repositories give them all sorts of prefixes. */
export const RICH_FORMATS = {
  mods: { label: "MODS", namespace: "www.loc.gov/mods/v3", root: "mods" },
  marcxml: { label: "MARCXML", namespace: "www.loc.gov/MARC21/slim", root: "record" },
} as const;
export type RichFormat = keyof typeof RICH_FORMATS;

export interface OfferedFormat {
  prefix: string;
  namespace: string;
}

export interface ForeignRecord {
  identifier: string;
  deleted: boolean;
  datestamp?: string;
  /** In a richer format, if it could be read. */
  entry?: CatalogueEntry;
  /** Dublin Core, by element. */
  elements: Record<string, string[]>;
  /** The `xml:lang` of each of those texts, or "", for the elements in which any has one. */
  languages?: Record<string, string[]>;
}

/** One answer of an OAI-PMH repository. */
export interface OaiPage {
  /** Whether its root element is closed. */
  isWhole: boolean;
  responseDate: string;
  granularity: string;
  error?: { code: string; message: string };
  formats: OfferedFormat[];
  records: ForeignRecord[];
  /** Empty on the last page of several, and missing from a list of one page. */
  token?: string;
}

const ROOT = "OAI-PMH";
const RECORD = `${ROOT}/ListRecords/record`;
const FORMAT = `${ROOT}/ListMetadataFormats/metadataFormat`;
const DUBLIN_CORE_ELEMENT = new RegExp(`^${RECORD}/metadata/[^/]+/([^/]+)$`);
/** That of a Dublin Core element. Markup within one is only its text. */
const DEEPEST = 6;
/** Repositories send these, although XML forbids them. */
const CONTROLS = /(?![\t\n\r\x7F-\x9F])[\p{Cc}\p{Cs}\uFFFE\uFFFF]/gu;

/** A page may be 100 MB, and one message of that size would stall the server. So it goes in and out by files. */
export interface OaiPageFiles {
  file: string;
  /** Where the records are written, each as a line of JSON. */
  output: string;
  /** What was asked for, if not Dublin Core. */
  format?: RichFormat;
}

/** Reads the element that holds one record's metadata. */
interface RichReader {
  root: string;
  read(node: XmlNode): CatalogueEntry | undefined;
}

export async function readOaiFile({ file, output, format }: OaiPageFiles): Promise<Omit<OaiPage, "records">> {
  const rich = format && { ...RICH_FORMATS[format], read: (await import("./rich-records.ts")).READERS[format] };
  const { records, ...page } = readOaiPage({ bytes: await readFile(file), rich });
  await writeFile(output, records.map((record) => `${JSON.stringify(record)}\n`).join(""));
  return page;
}

/** Reads leniently, since much of what is out there is not well formed. What stands around the root is passed over. */
export function readOaiPage({ bytes, rich }: { bytes: Uint8Array; rich?: RichReader }): OaiPage {
  const page: OaiPage = { isWhole: false, responseDate: "", granularity: "", formats: [], records: [] };
  const open: string[] = [];
  let record = newRecord();
  let format: OfferedFormat = { prefix: "", namespace: "" };
  let text = "";
  let language = "";
  let tree: TreeBuilder | undefined;

  function begin(path: string, attributes: Record<string, string>): void {
    language = attributes["xml:lang"] ?? "";
    if (path === RECORD) record = newRecord();
    else if (path === FORMAT) format = { prefix: "", namespace: "" };
    else if (path === `${RECORD}/header`) record.deleted = attributes.status === "deleted";
    else if (path === `${ROOT}/error`) page.error ??= { code: attributes.code ?? "an error", message: "" };
  }

  function end(path: string, content: string): void {
    const element = DUBLIN_CORE_ELEMENT.exec(path)?.[1];
    if (element) addTo(record, element, content, language);
    else if (path === `${RECORD}/header/identifier`) record.identifier ||= content;
    else if (path === `${RECORD}/header/datestamp`) record.datestamp = content;
    else if (path === `${FORMAT}/metadataPrefix`) format.prefix = content;
    else if (path === `${FORMAT}/metadataNamespace`) format.namespace = content;
    else if (path === FORMAT) page.formats.push(format);
    else if (path === RECORD && record.identifier) page.records.push(record);
    else if (path === `${ROOT}/responseDate`) page.responseDate = content;
    else if (path === `${ROOT}/Identify/granularity`) page.granularity = content;
    else if (path === `${ROOT}/error` && page.error) page.error.message ||= content;
    else if (path.endsWith("/resumptionToken")) page.token ??= content;
  }

  const parser = new Parser(
    {
      onopentag(qualified, attributes) {
        const name = localName(qualified);
        if (tree) return tree.begin(name, attributes);
        // It may stand in a collection of one.
        if (name === rich?.root && open[3] === "metadata") {
          tree = new TreeBuilder(name, attributes);
          return;
        }
        if (page.isWhole || (open.length === 0 && name !== ROOT)) return;
        open.push(name);
        if (open.length > DEEPEST) return;
        text = "";
        begin(open.join("/"), attributes);
      },
      ontext(more) {
        if (tree) tree.write(more.replace(CONTROLS, ""));
        else text += more;
      },
      onclosetag(_name, isImplied) {
        if (tree) {
          if (!tree.end()) return;
          record.entry ??= rich?.read(tree.root);
          tree = undefined;
          return;
        }
        if (open.length === 1) page.isWhole = !isImplied;
        if (open.length > 0 && open.length <= DEEPEST) end(open.join("/"), text.replace(CONTROLS, "").trim());
        open.pop();
      },
    },
    { xmlMode: true },
  );
  // The protocol demands UTF-8, and one stray byte must not turn a whole page into another encoding.
  const userEncoding = encodingOf(bytes, { isUtf8: isUtf8(bytes) }) ?? "utf-8";
  parser.end(decodeBuffer(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length), { userEncoding }));
  return page;
}

function addTo(record: ForeignRecord, element: string, text: string, language: string): void {
  const texts = record.elements[element] ?? [];
  record.elements[element] = texts;
  const at = texts.length;
  texts.push(text);
  if (!language) return;
  record.languages ??= Object.create(null) as Record<string, string[]>;
  const languages = record.languages[element] ?? [];
  record.languages[element] = languages;
  while (languages.length < at) languages.push("");
  languages.push(language);
}

const newRecord = (): ForeignRecord => ({ identifier: "", deleted: false, elements: Object.create(null) });
