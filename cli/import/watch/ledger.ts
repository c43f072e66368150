import { isLikelyCatalogue } from "../../../server/library/intake/catalogues/reading/signs.ts";
import { folderOf, foldersAbove, stemOf } from "../../../server/library/intake/drive/paths.ts";
import type { Trouble } from "../../../server/library/intake/drive/watched.ts";
import type { ScannedFile } from "./scan.ts";

/** A file that never stops growing, such as a log, keeps those beside it waiting for no longer than this. */
const LONGEST_WAIT_MS = 10 * 60_000;

interface Unsent extends ScannedFile {
  /** Since when it has been as it is now. */
  since: number;
  firstSeen: number;
  isRipe: boolean;
  failure?: { trouble: Trouble; retryAt: number };
}

/** What a watcher knows of its files. It does no reading or sending itself. */
export class Ledger {
  readonly #restMs: number;
  readonly #keepsTogether: boolean;
  /** By path: the mark with which it was sent, or null if the library knows it by another or not at all. */
  readonly #sent = new Map<string, string | null>();
  #unsent = new Map<string, Unsent>();

  /** A file is sent once it has not changed for `restMs`. If files are kept together, those beside it must not have either. */
  constructor({ restMs, keepsTogether }: { restMs: number; keepsTogether: boolean }) {
    this.#restMs = restMs;
    this.#keepsTogether = keepsTogether;
  }

  see(files: ScannedFile[], now: number): void {
    const unsent = new Map<string, Unsent>();
    for (const file of files) {
      if (this.#sent.get(file.path) === file.mark) continue;
      const earlier = this.#unsent.get(file.path);
      const isSame = earlier?.mark === file.mark && earlier.touched === file.touched;
      unsent.set(
        file.path,
        isSame
          ? { ...earlier, isRipe: now - earlier.since >= this.#restMs }
          : { ...file, since: now, firstSeen: earlier?.firstSeen ?? now, isRipe: false },
      );
    }
    this.#unsent = unsent;
  }

  /** Those that may have been sent before this watcher started. */
  unasked(): ScannedFile[] {
    return [...this.#unsent.values()].filter(({ path }) => !this.#sent.has(path));
  }

  answered(file: ScannedFile, isSent: boolean): void {
    this.#sent.set(file.path, isSent ? file.mark : null);
    if (isSent) this.#unsent.delete(file.path);
  }

  isUnsent({ path }: ScannedFile): boolean {
    return this.#unsent.has(path);
  }

  /** It is tried again then, or as soon as it is changed. */
  failed(trouble: Trouble, retryAt: number): void {
    const file = this.#unsent.get(trouble.path);
    if (file) file.failure = { trouble, retryAt };
  }

  /** Whether a file has lately come or changed. */
  isRipening(now: number): boolean {
    return this.#growing(now).length > 0;
  }

  #growing(now: number): Unsent[] {
    return [...this.#unsent.values()].filter(({ isRipe, firstSeen }) => !isRipe && now - firstSeen < LONGEST_WAIT_MS);
  }

  ready(now: number): ScannedFile[] {
    const all = [...this.#unsent.values()];
    const growing = this.#growing(now);
    // The opening of a file that is still being copied may not yet show that it is a catalogue.
    const awaiting = new Set(growing.flatMap(({ path }) => (isLikelyCatalogue(path) ? folderOf(path) : [])));
    const ripe = all
      .filter(({ isRipe, failure }) => isRipe && (failure?.retryAt ?? 0) <= now)
      .filter(({ path }) => ![...foldersAbove(path), ""].some((folder) => awaiting.has(folder)));
    if (!this.#keepsTogether) return ripe;
    // In the watched folder itself, only files of one name belong together.
    const homeOf = ({ path }: ScannedFile): string => folderOf(path) || `/${stemOf(path)}`;
    const homes = new Set(growing.map(homeOf));
    const around = new Set(growing.flatMap(({ path }) => foldersAbove(path)));
    return ripe.filter(
      (file) =>
        ![homeOf(file), ...foldersAbove(file.path)].some((home) => homes.has(home)) && !around.has(homeOf(file)),
    );
  }

  get waiting(): number {
    return this.#unsent.size;
  }

  get troubles(): Trouble[] {
    return [...this.#unsent.values()].flatMap(({ failure }) => failure?.trouble ?? []);
  }
}
