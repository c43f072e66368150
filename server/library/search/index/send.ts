import { type EnqueuedTaskPromise, type Index, MeilisearchApiError } from "meilisearch";
import type { Log } from "../../../log.ts";
import { done } from "../../../meilisearch/tasks.ts";
import type { IndexEntry } from "./entry.ts";
import { partOf } from "./word-codes.ts";

/** Well under the 100 MB that Meilisearch accepts unless told otherwise. */
const BATCH_BYTES = 20_000_000;
/** Millions of different words. Meilisearch may drop the connection of a request that is too large, without a word. */
const ENTRY_BYTES = 70_000_000;
const PAYLOAD_TOO_LARGE = 413;

const isTooLarge = (error: unknown): boolean =>
  error instanceof MeilisearchApiError && error.response.status === PAYLOAD_TOO_LARGE;

/** Sends entries to the index in batches that Meilisearch accepts, whatever its limit is. */
export class Sender {
  readonly #index: Index;
  readonly #log: Log;
  readonly #tasks: EnqueuedTaskPromise[] = [];
  #waiting: string[] = [];
  #waitingBytes = 0;
  bytes = 0;

  constructor(index: Index, log: Log) {
    this.#index = index;
    this.#log = log;
  }

  async add(entry: IndexEntry): Promise<void> {
    const whole = JSON.stringify(entry);
    const line = whole.length > ENTRY_BYTES ? this.#withoutWords(whole) : whole;
    const bytes = Buffer.byteLength(line);
    if (this.#waitingBytes + bytes > BATCH_BYTES) await this.#flush();
    this.#waiting.push(line);
    this.#waitingBytes += bytes;
    this.bytes += bytes;
  }

  /** Waits only now, since Meilisearch indexes the batches that wait together as one, which costs far less. */
  async finish(signal: AbortSignal): Promise<void> {
    await this.#flush();
    for (const task of this.#tasks) await done(task, signal);
  }

  async #flush(): Promise<void> {
    this.#waitingBytes = 0;
    await this.#send(this.#waiting.splice(0));
  }

  async #send(lines: string[]): Promise<void> {
    const [first, second] = lines;
    if (first === undefined) return;
    const task = this.#index.addDocumentsFromString(lines.join("\n"), "application/x-ndjson", { primaryKey: "id" });
    try {
      await task;
      this.#tasks.push(task);
    } catch (error) {
      if (!isTooLarge(error)) throw error;
      if (second !== undefined) {
        const half = Math.floor(lines.length / 2);
        await this.#send(lines.slice(0, half));
        return this.#send(lines.slice(half));
      }
      const smaller = this.#withoutWords(first);
      if (smaller === first) throw error;
      return this.#send([smaller]);
    }
  }

  /** One record must not hold up all the others. */
  #withoutWords(line: string): string {
    const entry: IndexEntry = JSON.parse(line);
    this.#log.warn({ record: entry.id }, "A record has too many words for Meilisearch, so its files are not searched");
    const words = entry.words.filter((code) => partOf(code) !== "files" && partOf(code) !== "closed");
    return JSON.stringify({ ...entry, words });
  }
}
