import { uniq, zip } from "es-toolkit";
import type { ClassIndex, ComparedDocument } from "./classify.ts";

/** Stands before a slow index while several documents are placed: asks it nothing twice, and assigns at the end. */
export class BatchIndex implements ClassIndex {
  readonly #index: ClassIndex;
  readonly #holders = new Map<number, string[]>();
  /** Null for one that the index left out. */
  readonly #entries = new Map<string, ComparedDocument | null>();
  readonly #assigned = new Map<string, string[]>();

  constructor(index: ClassIndex) {
    this.#index = index;
  }

  async holders(keys: number[], most: number): Promise<string[][]> {
    const unknown = uniq(keys).filter((key) => !this.#holders.has(key));
    const found = unknown.length > 0 ? await this.#index.holders(unknown, most) : [];
    for (const [key, ids] of zip(unknown, found)) this.#holders.set(key, ids);
    return keys.map((key) => this.#holders.get(key)!.slice(0, most));
  }

  async entries(ids: string[]): Promise<ComparedDocument[]> {
    const unknown = ids.filter((id) => !this.#entries.has(id));
    for (const id of unknown) this.#entries.set(id, null);
    for (const entry of unknown.length > 0 ? await this.#index.entries(unknown) : [])
      this.#entries.set(entry.id, entry);
    return ids.flatMap((id) => this.#entries.get(id) ?? []);
  }

  async add(entry: ComparedDocument, keys: number[]): Promise<void> {
    await this.#index.add(entry, keys);
    this.#entries.set(entry.id, entry);
    for (const key of keys) {
      const holders = this.#holders.get(key);
      if (holders && !holders.includes(entry.id)) holders.unshift(entry.id);
    }
  }

  found(): Promise<string> {
    return this.#index.found();
  }

  async assign(ids: string[], classId: string): Promise<void> {
    this.#assigned.set(classId, [...(this.#assigned.get(classId) ?? []), ...ids]);
    for (const id of ids) {
      const entry = this.#entries.get(id);
      if (entry) this.#entries.set(id, { ...entry, classId });
    }
  }

  async unite(classId: string, otherId: string): Promise<string> {
    await this.finish();
    this.#entries.clear();
    return this.#index.unite(classId, otherId);
  }

  async finish(): Promise<void> {
    for (const [classId, ids] of this.#assigned) await this.#index.assign(ids, classId);
    this.#assigned.clear();
  }
}
