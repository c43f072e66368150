import { createWriteStream } from "node:fs";
import { stat, truncate, writeFile } from "node:fs/promises";
import { join, posix } from "node:path";
import { pipeline } from "node:stream/promises";
import { uniq } from "es-toolkit";
import type { Listed, UnpackedFile } from "../../../../../extraction/catalogues/list-entries.ts";
import type { CatalogueEntry, CatalogueFormat } from "../../../../../extraction/catalogues/model.ts";
import { InputError } from "../../../../../extraction/input-error.ts";
import { groupBy } from "../../../../../extraction/lists.ts";
import type { Pool } from "../../../../../extraction/pool/pool.ts";
import { passingOver } from "../../../../../extraction/reading/passing-over.ts";
import { withScratchFolder } from "../../../../storage/storage.ts";
import type { Catalogue, HeldFate, ListedEntry, ListedFailure, PackagePreview } from "../model.ts";
import { jsonLines } from "./lines.ts";
import { type FileMatches, matchFiles } from "./matching.ts";
import { REFERENCE_LISTS } from "./signs.ts";
import { type CountKnown, Survey } from "./survey.ts";

// This knows no database, so that a dry run reads a package just as a library does.

export interface PackageFile {
  id: string;
  path: string;
  /** If it is a catalogue by its look. */
  format?: CatalogueFormat;
  /** A path from which this machine can read it. */
  open(): Promise<string>;
}

export interface PackageRequest {
  files: PackageFile[];
  /** Catalogues that are known not to be readable, or that were to come and have not. */
  unread?: string[];
  encoding?: string;
  countKnown: CountKnown;
  /** Makes a file of the package of one that a catalogue holds in itself. */
  keep(file: { path: string; saved: string }): Promise<void>;
  pool: Pool;
  scratch: string;
  /** Where its entries are listed, each as a line of JSON. */
  output: string;
}

export interface PackageReading {
  preview: PackagePreview;
  /** By id: the catalogues that could not be read to their end. */
  failures: Map<string, NonNullable<Listed["failure"]>>;
  /** By id: the files that must not become records of their own. */
  fates: Map<string, HeldFate>;
}

type CatalogueFile = PackageFile & Catalogue;
type Read = Listed & { from: Catalogue };
type Unmatched = Omit<CatalogueEntry, "files"> & { from: Catalogue; files: UnpackedFile[] };

/** Item 2 comes before item 10, and an export of 2025 updates what one of 2024 has made. */
const BY_PATH = new Intl.Collator("en", { numeric: true });
const TIME_LIMIT_MS = 30 * 60_000;
/** Beside an item's `dublin_core.xml`, DSpace writes more XML, and lists whose names have no extension. */
export const MAY_BE_PART = /(?:^|\/)[^/.]+$|\.(?:xml|txt)$/i;

const isItem = ({ format }: Pick<PackageFile, "format">): boolean => format === "dspace-archive";

/** The folders around a path, the nearest first. */
function foldersOf(path: string): string[] {
  const folder = posix.dirname(path);
  return folder === posix.dirname(folder) ? [folder] : [folder, ...foldersOf(folder)];
}

/** Reads a package's catalogues in the pool, finds the files that their entries name, and lists the entries. */
export function readPackage(request: PackageRequest): Promise<PackageReading> {
  const files = request.files.toSorted((a, b) => BY_PATH.compare(a.path, b.path));
  return withScratchFolder(request.scratch, (scratch) => readIn({ ...request, files, scratch }));
}

/** Where the entries are listed before their files have been found. */
const unmatchedIn = (scratch: string): string => join(scratch, "entries.jsonl");

async function readIn(request: PackageRequest): Promise<PackageReading> {
  const { files, scratch, output } = request;
  const contents = contentsOfItems(files);
  const inItems = new Set([...contents.values()].flat());
  async function readAll(catalogues: CatalogueFile[]): Promise<{ read: Read[]; matches: FileMatches }> {
    await writeFile(unmatchedIn(scratch), "");
    const read: Read[] = [];
    for (const one of catalogues) read.push(await readOne(request, one, contents.get(one) ?? []));
    const namings = read.flatMap(({ from, locations }) => locations.map((location) => ({ from, location })));
    const paths = files.filter((file) => !isItem(file)).map(({ path }) => path);
    return { read, matches: matchFiles(uniq(paths), namings) };
  }
  // A work's own list of references is one of its files, and no catalogue.
  const candidates = files.filter((file): file is CatalogueFile => file.format !== undefined && !inItems.has(file));
  const first = await readAll(candidates);
  const unnamed = candidates.filter(({ path }) => !first.matches.named.has(path));
  const { read, matches } = [0, candidates.length].includes(unnamed.length) ? first : await readAll(unnamed);

  const survey = new Survey(request.countKnown);
  const failing = new Set(read.filter(({ failure }) => failure).map(({ from }) => from.id));
  for (const { from, failure } of read) if (failure) survey.fail({ path: from.path, message: failure.message });
  async function* matched(): AsyncIterable<string> {
    for await (const { line } of jsonLines<Unmatched | ListedFailure>(unmatchedIn(scratch))) {
      if ("failure" in line) failing.add(line.from.id);
      const entry = "failure" in line ? line : await withFilesFound(line, matches, request);
      await survey.add(entry);
      yield `${JSON.stringify(entry)}\n`;
    }
  }
  await pipeline(matched(), createWriteStream(output));

  const mayClose = ({ id, format }: Catalogue): boolean => failing.has(id) && !REFERENCE_LISTS.includes(format);
  const unread = read.flatMap(({ from }) => (mayClose(from) ? from.path : [])).concat(request.unread ?? []);
  const fates = fatesOf(files, { read, inItems, doubtful: matches.doubtful, unread });
  const others = files.filter(({ id, path }) => !fates.has(id) && !matches.named.has(path) && !passingOver([path])[0]);
  return {
    preview: await survey.finish(
      read.map(({ from }) => from),
      others.length,
    ),
    failures: new Map(read.flatMap(({ from, failure }) => (failure ? [[from.id, failure]] : []))),
    fates,
  };
}

async function withFilesFound(entry: Unmatched, matches: FileMatches, { keep }: PackageRequest): Promise<ListedEntry> {
  const { from, place } = entry;
  const files: ListedEntry["files"] = [];
  for (const [at, { saved, ...file }] of entry.files.entries()) {
    const path = `${from.path}/${place.number}/${at + 1}/${file.location}`;
    if (saved) await keep({ path, saved });
    files.push({ ...file, ...(saved ? { path } : matches.matchOf({ from, ...file })) });
  }
  return { ...entry, files };
}

/** By the `dublin_core.xml` of each DSpace item: the other files in and below its folder. */
function contentsOfItems(files: PackageFile[]): Map<PackageFile, PackageFile[]> {
  const items = new Map(files.filter(isItem).map((item) => [posix.dirname(item.path), item]));
  if (items.size === 0) return new Map();
  const itemAround = ({ path }: PackageFile): PackageFile | undefined =>
    foldersOf(path)
      // What was only named beside a lone `dublin_core.xml` is not its item's, with all that is below it.
      .filter((folder, at) => folder !== "." || at === 0)
      .map((folder) => items.get(folder))
      .find(Boolean);
  const contents = groupBy(
    files.filter((file) => !isItem(file)),
    itemAround,
  );
  return new Map([...items.values()].map((item) => [item, contents.get(item) ?? []]));
}

async function readOne(
  { pool, encoding, scratch }: PackageRequest,
  catalogue: CatalogueFile,
  contents: PackageFile[],
): Promise<Read> {
  const from = { id: catalogue.id, path: catalogue.path, format: catalogue.format };
  const folder = posix.dirname(from.path);
  const beside = await Promise.all(
    contents.map(async ({ path, open }) => ({
      name: folder === "." ? path : path.slice(folder.length + 1),
      file: MAY_BE_PART.test(path) ? await open() : undefined,
    })),
  );
  const output = unmatchedIn(scratch);
  const offset = (await stat(output)).size;
  try {
    const file = await catalogue.open();
    const input = { format: from.format, file, encoding, beside, output, offset, from, folder: scratch };
    return { from, ...(await pool.run("listEntries", input, { timeLimitMs: TIME_LIMIT_MS })) };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    // Its process was ended, perhaps in the middle of a line.
    await truncate(output, offset);
    return { from, locations: [], read: [], failure: { code: error.code, message: error.message } };
  }
}

function fatesOf(
  files: PackageFile[],
  found: { read: Read[]; inItems: Set<PackageFile>; doubtful: Set<string>; unread: string[] },
): Map<string, HeldFate> {
  const parts = new Set(
    found.read.flatMap(({ from, read }) => [from.path, ...read.map((name) => posix.join(from.path, "..", name))]),
  );
  const unreadFolders = new Set(found.unread.map((path) => posix.dirname(path)));
  const fateOf = (file: PackageFile): HeldFate | undefined => {
    if (parts.has(file.path)) return "part";
    if (foldersOf(file.path).some((folder) => unreadFolders.has(folder))) return "CATALOGUE_UNREAD";
    if (found.inItems.has(file)) return "NOT_IN_ITEM";
    return found.doubtful.has(file.path) ? "MAY_BE_NAMED" : undefined;
  };
  return new Map(files.map((file) => [file.id, fateOf(file)]).filter((pair): pair is [string, HeldFate] => !!pair[1]));
}
