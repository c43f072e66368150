import type { ClassIndex, ComparedDocument } from "./classify.ts";
import { freeName, namesFor } from "./naming.ts";
import type { Signature } from "./signature.ts";

/** The index of a run without a library. */
export class MemoryIndex implements ClassIndex {
  readonly #signatures = new Map<string, Signature>();
  readonly #holders = new Map<number, string[]>();
  readonly #classIds = new Map<string, string>();
  readonly #names = new Map<string, string>();
  readonly #mergedInto = new Map<string, string>();
  #classCount = 0;

  /** A document's class as things now stand: a later document may have given it one. */
  classOf(id: string): string | null {
    let classId = this.#classIds.get(id);
    while (classId && this.#mergedInto.has(classId)) classId = this.#mergedInto.get(classId);
    return classId ?? null;
  }

  /** From all the entries that the class has by now, which tell fixed words from chance ones better than its first two. */
  nameOf(classId: string): string {
    const known = this.#names.get(classId);
    if (known !== undefined) return known;
    const members = [...this.#signatures].filter(([id]) => this.classOf(id) === classId);
    const name = freeName(namesFor(members.map(([, signature]) => signature)), [...this.#names.values()]);
    this.#names.set(classId, name);
    return name;
  }

  async holders(keys: number[], most: number): Promise<string[][]> {
    return keys.map((key) => this.#holders.get(key)?.slice(-most).reverse() ?? []);
  }

  async entries(ids: string[]): Promise<ComparedDocument[]> {
    return ids.flatMap((id) => {
      const signature = this.#signatures.get(id);
      return signature ? { id, classId: this.classOf(id), signature } : [];
    });
  }

  async add({ id, signature }: ComparedDocument, keys: number[]): Promise<void> {
    this.#signatures.set(id, signature);
    for (const key of keys) {
      const holders = this.#holders.get(key);
      if (holders) holders.push(id);
      else this.#holders.set(key, [id]);
    }
  }

  async found(): Promise<string> {
    this.#classCount += 1;
    return String(this.#classCount);
  }

  async assign(ids: string[], classId: string): Promise<void> {
    this.#names.delete(classId);
    for (const id of ids) this.#classIds.set(id, classId);
  }

  async unite(classId: string, otherId: string): Promise<string> {
    this.#mergedInto.set(otherId, classId);
    return classId;
  }
}
