import { SaxesParser } from "saxes";
import { InputError, messageOf } from "../../input-error.ts";
import { decodeText } from "../../syntax/text-file.ts";
import { buildEntry, type EntryBuilder } from "../entry.ts";
import { digest } from "../keys.ts";
import type { CatalogueReader, CatalogueRequest } from "../model.ts";
import { LONGEST_ENTRY, textOf, tooLong } from "../text.ts";
import { contentFiles } from "./contents.ts";
import { describeItem, type DspaceValue } from "./item.ts";

const MAIN = "dublin_core.xml";
const OTHER_SCHEMA = /^metadata_([^/]+)\.xml$/;

function valuesIn(xml: string, file: string): DspaceValue[] {
  const values: DspaceValue[] = [];
  const parser = new SaxesParser();
  let schema = OTHER_SCHEMA.exec(file)?.[1] ?? "dc";
  let value: DspaceValue | undefined;
  parser.on("opentag", ({ name, attributes }) => {
    const { element, qualifier, language, authority } = attributes as Partial<Record<string, string>>;
    if (name === "dublin_core") schema = (attributes.schema as string | undefined) || schema;
    if (name !== "dcvalue") return;
    const parts = [schema, element, qualifier === "none" ? undefined : qualifier];
    value = { name: parts.filter(Boolean).join("."), text: "", language, authority };
  });
  const addText = (text: string): void => {
    if (value) value.text += text;
  };
  parser.on("text", addText);
  parser.on("cdata", addText);
  parser.on("closetag", ({ name }) => {
    if (name !== "dcvalue" || !value) return;
    if (value.text.trim()) values.push({ ...value, text: value.text.trim() });
    value = undefined;
  });
  try {
    // DSpace writes out the control characters that came with an abstract pasted from a PDF.
    parser.write(xml.trimStart().replace(/[^\P{Cc}\t\n]/gu, " ")).close();
  } catch (error) {
    throw new InputError("BAD_ENTRY", `${file} is not well-formed XML: ${messageOf(error)}`);
  }
  return values;
}

/** The texts of the files that describe an item, by their names. */
async function descriptionOf(request: CatalogueRequest): Promise<Map<string, string>> {
  let main = "";
  for await (const piece of textOf(request)) {
    main += piece;
    if (main.length > LONGEST_ENTRY) throw tooLong(1);
  }
  const texts = new Map([[MAIN, main]]);
  const { surrounding, encoding = "utf-8" } = request;
  if (!surrounding) return texts;
  for (const name of surrounding.names.toSorted()) {
    if (OTHER_SCHEMA.test(name) || ["contents", "handle", "collections"].includes(name)) {
      texts.set(name, decodeText(await surrounding.read(name), encoding));
    }
  }
  return texts;
}

/** An archive that was made for DSpace has no handles yet. Two photographs may differ in nothing but their files. */
function keysWithoutHandle(entry: EntryBuilder): string[] {
  if (entry.files.length === 0) return [];
  const described = (["title", "creator", "date", "identifier"] as const).map((field) => entry.first(field));
  return [`item:${digest([described, entry.files.map(({ location }) => location)])}`];
}

function describe(entry: EntryBuilder, texts: Map<string, string>): void {
  const values = [...texts].flatMap(([name, text]) => (name.endsWith(".xml") ? valuesIn(text, name) : []));
  describeItem(entry, { values, handle: /\d[\d.]*\/\S+/.exec(texts.get("handle") ?? "")?.[0] });
  for (const collection of texts.get("collections")?.split("\n") ?? []) entry.leave("collection", collection);
  entry.files.push(...contentFiles(texts.get("contents") ?? "", entry.access));
  if (entry.keys.length === 0) entry.keys.push(...keysWithoutHandle(entry));
}

/** One item's folder. If any file of its metadata cannot be read it fails, since that file may have held its embargo. */
export const readDspaceArchive: CatalogueReader = async function* (request) {
  const texts = await descriptionOf(request);
  yield buildEntry({ number: 1 }, (entry) => describe(entry, texts));
};
