import { open } from "node:fs/promises";
import { basename } from "node:path";
import type { CatalogueFormat } from "../../../extraction/catalogues/model.ts";
import { groupBy } from "../../../extraction/lists.ts";
import { candidatesAmong, isLikelyCatalogue } from "../../../server/library/intake/catalogues/reading/signs.ts";
import { folderOf, foldersAbove, nameOf } from "../../../server/library/intake/drive/paths.ts";
import { APART, closesAfar, DOUBTFUL, findClosedFiles } from "../catalogues/closed-files.ts";
import { formatOf } from "../catalogues/finding.ts";
import { topFolderOf } from "../drive.ts";
import type { ImportFlags } from "../import.ts";
import type { Ledger } from "./ledger.ts";
import { named, type Named, type ScannedFile } from "./scan.ts";

// A file is open unless the catalogue that closes it comes in the same import. So neither is sent without the other,
// whichever of them came to the folder first.

/** Each try reads the catalogues again. */
const RETRY_MS = 5 * 60_000;

/** Chooses what a round sends. */
export class Company {
  readonly #root: string;
  readonly #options: ImportFlags;
  /** By path, so that a file is looked into once for as long as it stays as it is. */
  readonly #formats = new Map<string, ScannedFile & { format: CatalogueFormat | undefined }>();

  constructor(root: string, options: ImportFlags) {
    this.#root = root;
    this.#options = options;
  }

  /** The files that are ready and need not wait for others, with those that have to be sent again beside them. */
  async choose(ledger: Ledger, present: ScannedFile[], now: number): Promise<ScannedFile[]> {
    const ready = ledger.ready(now);
    if (ready.length === 0 || this.#options.catalogues === false) return ready;
    const readyPaths = new Set(ready.map(({ path }) => path));
    const isReady = ({ path }: ScannedFile): boolean => readyPaths.has(path);
    const isAtRest = (file: ScannedFile): boolean => isReady(file) || !ledger.isUnsent(file);
    const { items, loose } = inItems(present.map((file) => named(this.#root, file)));
    const ofItems = items.filter((item) => item.some(isReady) && item.every(isAtRest)).flat();
    if (!loose.some(isReady)) return ofItems;

    const { formats, unread } = await this.#cataloguesAmong(loose);
    const catalogues = [...formats.keys()];
    if (!catalogues.every(isAtRest)) return ofItems;
    const { closers, doubtful } = await findClosedFiles(loose, formats, { ...this.#options, unread });
    const chosen = new Set<Named>(catalogues.filter(isReady));
    const hasNews = chosen.size > 0;
    for (const file of loose) {
      const own = closers.get(file.name);
      const obstacle = doubtful.has(file.name) ? DOUBTFUL : own?.some((one) => this.#areApart(one, file.name)) && APART;
      if (obstacle && isReady(file)) ledger.failed({ path: file.path, ...obstacle }, now + RETRY_MS);
      else if (!obstacle && (isReady(file) || (own && hasNews && isAtRest(file)))) chosen.add(file);
    }
    // All of them, since an older export by itself would take back what a newer one has changed.
    const hasClosed = [...chosen].some(({ name }) => closers.has(name));
    return [...ofItems, ...new Set([...chosen, ...(hasClosed ? catalogues : [])])];
  }

  #areApart(one: string, other: string): boolean {
    const within = basename(this.#root);
    return this.#options.topFolders === true && topFolderOf(one, within) !== topFolderOf(other, within);
  }

  async #cataloguesAmong(files: Named[]): Promise<{ formats: Map<Named, CatalogueFormat>; unread: string[] }> {
    const formats = new Map<Named, CatalogueFormat>();
    const unread: string[] = [];
    for (const file of candidatesAmong(files, ({ name }) => name)) {
      const known = this.#formats.get(file.path);
      const isKnown = known?.mark === file.mark && known.touched === file.touched;
      if ((!isKnown || known.format) && !(await opens(file))) {
        if (isLikelyCatalogue(file.name)) unread.push(file.name);
        continue;
      }
      const format = isKnown ? known.format : await formatOf(file);
      this.#formats.set(file.path, { ...file, format });
      if (format && closesAfar(format)) formats.set(file, format);
    }
    return { formats, unread };
  }
}

const opens = ({ place }: Named): Promise<boolean> =>
  open(place).then(
    (handle) => handle.close().then(() => true),
    () => false,
  );

/** A DSpace item is all that lies in and below the folder of its `dublin_core.xml`. */
function inItems(files: Named[]): { items: Named[][]; loose: Named[] } {
  const folders = new Set(files.flatMap(({ name }) => (nameOf(name) === "dublin_core.xml" ? folderOf(name) : [])));
  const groups = groupBy(files, ({ name }) => foldersAbove(name).find((folder) => folders.has(folder)));
  const loose = groups.get(undefined) ?? [];
  groups.delete(undefined);
  return { items: [...groups.values()], loose };
}
