import { groupBy } from "../../../../../extraction/lists.ts";
import type { Catalogue, Leftover, ListedLine, PackagePreview } from "../model.ts";

const SAMPLES = { most: 3, longest: 200 };
const FAILURES_TOLD = 20;
/** Any others are kept like these, and only not listed. */
const MOST_LEFTOVERS = 1000;
const KEYS_ASKED_AT_ONCE = 200;

/** How many of some entries, each given by its keys, have a record already. */
export type CountKnown = (keys: string[][]) => Promise<number>;

/** Adds entries up to a preview. */
export class Survey {
  readonly #counts = { entries: 0, failed: 0, known: 0, hidden: 0, files: 0, closedFiles: 0, missingFiles: 0 };
  readonly #failures: PackagePreview["failures"] = [];
  readonly #leftovers = new Map<string, Leftover>();
  readonly #unasked: string[][] = [];
  readonly #countKnown: CountKnown;

  constructor(countKnown: CountKnown) {
    this.#countKnown = countKnown;
  }

  fail(failure: PackagePreview["failures"][number]): void {
    if (this.#failures.length < FAILURES_TOLD) this.#failures.push(failure);
  }

  async add(entry: ListedLine): Promise<void> {
    const counts = this.#counts;
    counts.entries++;
    if ("failure" in entry) {
      counts.failed++;
      return this.fail({ path: entry.from.path, ...entry.place, message: entry.failure.message });
    }
    const held = entry.files.filter((file) => "path" in file);
    counts.hidden += entry.hidden ? 1 : 0;
    counts.files += held.length;
    counts.closedFiles += held.filter((file) => ((file.access ?? entry.access)?.access ?? "open") !== "open").length;
    counts.missingFiles += entry.files.length - held.length;
    for (const [name, texts] of Object.entries(entry.leftovers)) this.#addLeftover(name, texts[0] ?? "");
    this.#unasked.push(entry.keys);
    if (this.#unasked.length === KEYS_ASKED_AT_ONCE) await this.#ask();
  }

  async finish(catalogues: Catalogue[], otherFiles: number): Promise<PackagePreview> {
    await this.#ask();
    const byFormat = groupBy(catalogues, ({ format }) => format);
    return {
      catalogues: Array.from(byFormat, ([format, same]) => ({ format, path: same[0].path, count: same.length })),
      ...this.#counts,
      otherFiles,
      failures: this.#failures,
      leftovers: [...this.#leftovers.values()].toSorted((a, b) => b.count - a.count || a.name.localeCompare(b.name)),
    };
  }

  #addLeftover(name: string, text: string): void {
    if (!this.#leftovers.has(name) && this.#leftovers.size === MOST_LEFTOVERS) return;
    const leftover = this.#leftovers.get(name) ?? { name, count: 0, samples: [] };
    this.#leftovers.set(name, leftover);
    leftover.count++;
    if (leftover.samples.length === SAMPLES.most) return;
    const sample = (text.length > SAMPLES.longest ? `${text.slice(0, SAMPLES.longest)}…` : text).replace(/\s+/g, " ");
    if (!leftover.samples.includes(sample)) leftover.samples.push(sample);
  }

  async #ask(): Promise<void> {
    if (this.#unasked.length > 0) this.#counts.known += await this.#countKnown(this.#unasked.splice(0));
  }
}
