import { stat } from "node:fs/promises";
import { posix } from "node:path";
import { buffer } from "node:stream/consumers";
import { crc32 } from "node:zlib";
import { sumBy } from "es-toolkit";
import { zipSync } from "fflate";
import yauzl from "yauzl";
import { InputError } from "../../input-error.ts";
import { decodeText } from "../../syntax/text-file.ts";
import { damaged, locked } from "./errors.ts";
import { wrappingOf } from "./kinds.ts";
import { parseXml, writeXml, type XmlElement } from "./xml.ts";

const LIMITS = { parts: 50_000, expansion: 100, leastBytes: 100 * 2 ** 20 };

/** The parts of a zipped document, by their paths. Nothing is ever unpacked under those. */
export interface Package {
  names: string[];
  has(name: string): boolean;
  bytes(name: string): Promise<Buffer>;
  /** Undefined if there is no such part. */
  xml(name: string | undefined): Promise<XmlElement | undefined>;
}

export async function withPackage<Result>(file: string, use: (parts: Package) => Promise<Result>): Promise<Result> {
  const zip = await yauzl.openPromise(file, { decodeStrings: false, autoClose: false }).catch((cause: unknown) => {
    throw new InputError("TRUNCATED_FILE", "The file is cut short, as by a download that did not finish.", { cause });
  });
  try {
    const entries = await entriesOf(zip, (await stat(file)).size);
    const has = (name: string): boolean => entries.has(name);
    async function bytes(name: string): Promise<Buffer> {
      const entry = entries.get(name);
      if (!entry) throw new Error(`it lacks its part ${name}.`);
      if (entry.isEncrypted()) throw locked();
      const content = await buffer(await zip.openReadStreamPromise(entry));
      if (crc32(content) !== entry.crc32) throw new Error(`its part ${name} fails its checksum.`);
      return content;
    }
    const xml: Package["xml"] = async (name) =>
      name !== undefined && has(name) ? parseXml(decodeText(await bytes(name), "utf-8"), name) : undefined;
    return await use({ names: [...entries.keys()], has, bytes, xml });
  } finally {
    zip.close();
  }
}

async function entriesOf(zip: yauzl.ZipFile, size: number): Promise<Map<string, yauzl.Entry>> {
  if (zip.entryCount > LIMITS.parts)
    throw new InputError("TOO_LARGE", `The document has more than the limit of ${LIMITS.parts} parts.`);
  const entries = new Map<string, yauzl.Entry>();
  try {
    for await (const entry of zip.eachEntry()) entries.set(entry.fileNameRaw.toString().replaceAll("\\", "/"), entry);
  } catch (error) {
    throw damaged(error);
  }
  // yauzl stops a part that turns out longer than it says.
  const unpacked = sumBy([...entries.values()], ({ uncompressedSize }) => uncompressedSize);
  if (unpacked > Math.max(LIMITS.leastBytes, LIMITS.expansion * size))
    throw new InputError("TOO_LARGE", `The document expands to more than ${LIMITS.expansion} times its size.`);
  return entries;
}

/** The path of the part that another one points to. */
export function partAt(from: string, target: string): string {
  const path = target.replace(/#.*/, "").replace(/(?:%[\da-f]{2})+/gi, (escaped) => {
    return Buffer.from(escaped.replaceAll("%", ""), "hex").toString();
  });
  return posix.resolve("/", posix.dirname(from), path).slice(1);
}

export const hasPictures = ({ names }: Package): boolean =>
  names.some((name) => /(?:^|\/)(?:media|Pictures)\/./.test(name));

/** No page shows these, and they may be large. */
const SOUND_OR_FILM = /\.(?:mp[34]|m4[av]|mov|avi|wm[av]|wav|mpe?g|webm|mkv|og[agv])$/i;
const isGzipped = (bytes: Buffer): boolean => bytes[0] === 0x1f && bytes[1] === 0x8b;

/** The package again, with each XML part cleaned. Embedded files and macros are emptied: their pictures stand for them. */
export async function repack(parts: Package, clean: (root: XmlElement, name: string) => void): Promise<Uint8Array> {
  async function copyOf(name: string): Promise<Uint8Array> {
    const bytes = SOUND_OR_FILM.test(name) ? Buffer.alloc(0) : await parts.bytes(name);
    if (wrappingOf(bytes) || isGzipped(bytes)) return Buffer.alloc(0);
    if (!decodeText(bytes.subarray(0, 1024)).trimStart().startsWith("<")) return bytes;
    try {
      const root = parseXml(decodeText(bytes, "utf-8"), name);
      clean(root, name);
      return Buffer.from(`<?xml version="1.0" encoding="UTF-8"?>\n${writeXml(root)}`);
    } catch {
      // The parts with the text have been read already, so this is a drawing or a setting, which can be done without.
      return Buffer.alloc(0);
    }
  }
  const copies: [string, Uint8Array][] = [];
  for (const name of parts.names.filter((one) => !one.endsWith("/"))) copies.push([name, await copyOf(name)]);
  return zipSync(Object.fromEntries(copies), { level: 0 });
}
