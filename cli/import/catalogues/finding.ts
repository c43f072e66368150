import { createReadStream } from "node:fs";
import { realpath, stat } from "node:fs/promises";
import { posix, resolve, sep } from "node:path";
import type { CatalogueFormat } from "../../../extraction/catalogues/model.ts";
import { isUrl } from "../../../extraction/reading/file-kinds.ts";
import { headOf } from "../../../extraction/reading/original.ts";
import {
  candidatesAmong,
  formatOfHead,
  isAttachment,
  isChosen,
  mayBeWorkbookOfWorks,
} from "../../../server/library/intake/catalogues/reading/signs.ts";
import { type DriveFlags, keepsAttachments } from "../drive.ts";
import type { Input } from "../inputs.ts";
import { type ImportRow, passedOverItem } from "../outcomes.ts";
import type { CatalogueFlags } from "./options.ts";

const OUTSIDE = "It is a link to a place outside the folder, and came with a catalogue. Copy the file in, or name it.";
const BESIDE_OUTSIDE = "Its catalogue is a link to a place outside the folder. Copy that in.";
const UNWANTED = "It is a catalogue, and none was wanted.";

export interface Found<One extends Input = Input> {
  /** Those that may be read. */
  inputs: One[];
  /** The catalogues among them. */
  formats: Map<Input, CatalogueFormat>;
  passedOver: ImportRow[];
}

/** A file that cannot be read fails when it is sent. */
export async function formatOf({ place, name }: Input): Promise<CatalogueFormat | undefined> {
  try {
    if (!(await stat(place)).isFile()) return undefined;
    if (!mayBeWorkbookOfWorks(name)) return formatOfHead(name, await headOf(createReadStream(place)));
    return await inPool({ file: place, isChosen: isChosen(name) });
  } catch {
    return undefined;
  }
}

async function inPool(workbook: { file: string; isChosen: boolean }): Promise<CatalogueFormat | undefined> {
  const pool = (await import("../../../extraction/pool/pool.ts")).createPool({ size: 1 });
  return pool.run("recogniseWorkbook", workbook).finally(() => pool.close());
}

async function leadsOutside({ place, name }: Input): Promise<boolean> {
  const depth = name.split("/").length - 1;
  if (depth === 0) return false;
  const [root, real] = await Promise.all(
    [resolve(place, "../".repeat(depth)), place].map((path) => realpath(path).catch(() => undefined)),
  );
  return root !== undefined && real !== undefined && !real.startsWith(root.endsWith(sep) ? root : root + sep);
}

function isBelow(folders: Set<string>, name: string): boolean {
  const folder = posix.dirname(name);
  return folder !== "." && folder !== name && (folders.has(folder) || isBelow(folders, folder));
}

function withoutCatalogues<One extends Input>({ inputs, formats, passedOver }: Found<One>): Found<One> {
  const unwanted = Array.from(formats.keys(), ({ name }) => passedOverItem({ path: name, reason: UNWANTED }));
  return {
    inputs: inputs.filter((input) => !formats.has(input)),
    formats: new Map(),
    passedOver: [...passedOver, ...unwanted],
  };
}

/** Finds the catalogues among some inputs. Their folders came from elsewhere, so no link is followed out of those. */
export async function findCatalogues<One extends Input>(
  all: One[],
  flags: DriveFlags & CatalogueFlags,
): Promise<Found<One>> {
  const files = all.filter(({ place }) => !isUrl(place));
  const formats = new Map<Input, CatalogueFormat>();
  for (const input of candidatesAmong(files, ({ name }) => name)) {
    const format = await formatOf(input);
    if (format && !isAttachment(input.name, format, keepsAttachments(flags))) formats.set(input, format);
  }
  const foldersOf = (inputs: Input[]): Set<string> => new Set(inputs.map(({ name }) => posix.dirname(name)));
  const folders = foldersOf([...formats.keys()]);
  const reasons = new Map<Input, string>();
  for (const input of files)
    if (isBelow(folders, input.name) && (await leadsOutside(input))) reasons.set(input, OUTSIDE);
  const orphaned = foldersOf([...formats.keys()].filter((input) => reasons.has(input)));
  for (const input of files)
    if (!reasons.has(input) && isBelow(orphaned, input.name)) reasons.set(input, BESIDE_OUTSIDE);
  for (const input of reasons.keys()) formats.delete(input);
  const found = {
    inputs: all.filter((input) => !reasons.has(input)),
    formats,
    passedOver: Array.from(reasons, ([{ name }, reason]) => passedOverItem({ path: name, reason })),
  };
  return flags.catalogues === false ? withoutCatalogues(found) : found;
}
