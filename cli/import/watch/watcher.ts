import { chunk } from "es-toolkit";
import type { Trouble } from "../../../server/library/intake/drive/watched.ts";
import type { Client } from "../../library/client.ts";
import { ensureCollection } from "../../library/collection.ts";
import { keepsAttachments } from "../drive.ts";
import type { ImportFlags } from "../import.ts";
import { itemsOf, outcomeInWords, passedOverIn } from "../outcomes.ts";
import { Company } from "./company.ts";
import { Ledger } from "./ledger.ts";
import { checkReadable } from "./opening.ts";
import { sendRound } from "./round.ts";
import { scanFolder, type ScannedFile } from "./scan.ts";

const ASKED_AT_ONCE = 5000;
const MOST_TROUBLES = 100;

const EMPTY: Trouble = {
  path: "",
  code: "EMPTY_FOLDER",
  reason: "It is empty now. If it is a share, see that it is mounted.",
};

interface Pace {
  restMs: number;
  signal: AbortSignal;
}

/** Looks at one folder, and tells a library what it has found. */
export class Watcher {
  readonly #root: string;
  readonly #options: ImportFlags;
  readonly #pace: Pace;
  readonly #company: Company;
  #ledger: Ledger;
  #id: string | undefined;
  #files: ScannedFile[] = [];
  #hasHadFiles = false;
  #scanTroubles: Trouble[] = [];
  /** The imports whose outcomes are still to be printed. */
  #reading: string[] = [];
  #reported = { at: 0, troubles: "" };
  #said = new Set<string>();

  constructor(root: string, options: ImportFlags, pace: Pace) {
    this.#root = root;
    this.#options = options;
    this.#pace = pace;
    this.#company = new Company(root, options);
    this.#ledger = this.#newLedger();
  }

  #newLedger(): Ledger {
    return new Ledger({ restMs: this.#pace.restMs, keepsTogether: keepsAttachments(this.#options) });
  }

  get hasBegun(): boolean {
    return this.#id !== undefined || this.#reported.at > 0;
  }

  /** Whether files are being read, or will be sent shortly. */
  get isExpecting(): boolean {
    return this.#reading.length > 0 || this.#ledger.isRipening(Date.now());
  }

  /** For a library that has forgotten the folder. */
  beginAgain(): void {
    this.#ledger = this.#newLedger();
    this.#id = undefined;
    this.#reading = [];
  }

  async look(): Promise<void> {
    const { files, troubles } = await scanFolder(this.#root, this.#pace.signal);
    this.#ledger.see(files, Date.now());
    this.#files = files;
    this.#hasHadFiles ||= files.length > 0;
    // Where a share is not mounted, the folder that it was mounted on is still there.
    this.#scanTroubles = this.#hasHadFiles && files.length + troubles.length === 0 ? [EMPTY] : troubles;
    await checkReadable(this.#root, this.#ledger, this.#pace.signal);
    this.#sayTroubles();
  }

  #troubles(): Trouble[] {
    return [...this.#scanTroubles, ...this.#ledger.troubles].toSorted((a, b) => (a.path < b.path ? -1 : 1));
  }

  /** Each once, for as long as it lasts. */
  #sayTroubles(): void {
    const lines = this.#troubles().map(
      ({ path, reason }) => `${[this.#root, path].filter(Boolean).join("/")}: ${reason}`,
    );
    for (const line of lines) if (!this.#said.has(line)) console.error(line);
    this.#said = new Set(lines);
  }

  hasBusiness(reportMs: number): boolean {
    const isDue =
      Date.now() - this.#reported.at >= reportMs || JSON.stringify(this.#troubles()) !== this.#reported.troubles;
    return this.#id === undefined || isDue || this.#reading.length > 0 || this.#ledger.ready(Date.now()).length > 0;
  }

  async act(client: Client, nextWithinMs: number): Promise<void> {
    this.#id ??= await this.#begin(client);
    const watchId = this.#id;
    await this.#askWhatWasSent(client);
    const ready = await this.#company.choose(this.#ledger, this.#files, Date.now());
    if (ready.length > 0) {
      await this.report(client, nextWithinMs);
      // A first round may take hours.
      const reporting = setInterval(() => void this.report(client, nextWithinMs).catch(() => {}), 60_000);
      const round = { client, watchId, root: this.#root, options: this.#options, ledger: this.#ledger };
      const sending = sendRound({ ...round, signal: this.#pace.signal }, ready);
      this.#reading.push(...(await sending.finally(() => clearInterval(reporting))));
    }
    this.#sayTroubles();
    await this.report(client, nextWithinMs);
    await this.#printOutcomes(client);
  }

  async #begin(client: Client): Promise<string> {
    const { collection, topFolders, public: isPublic } = this.#options;
    const mutation = `mutation($place: String!, $collection: String!, $attachments: Boolean) {
      watchFolder(place: $place, collection: $collection, attachments: $attachments) { id files lookedAt } }`;
    const watch = await client.ask<{ id: string; files: number; lookedAt: string | null }>(mutation, {
      place: this.#root,
      collection,
      attachments: keepsAttachments(this.#options),
    });
    // Only the first time. An admin may have closed or deleted the collection since, and a restart must not undo that.
    if (watch.lookedAt === null && (isPublic || !topFolders)) await ensureCollection(client, collection, isPublic);
    this.#hasHadFiles ||= watch.files > 0;
    return watch.id;
  }

  async #askWhatWasSent(client: Client): Promise<void> {
    const query = "query($id: ID!, $files: [WatchedFileInput!]!) { watchedFilesSent(id: $id, files: $files) }";
    for (const some of chunk(this.#ledger.unasked(), ASKED_AT_ONCE)) {
      const files = some.map(({ path, mark }) => ({ path, mark }));
      const sent = await client.ask<boolean[]>(query, { id: this.#id, files });
      for (const [at, file] of some.entries()) this.#ledger.answered(file, sent[at] === true);
    }
  }

  /** Without a time for the next report, it says that the watcher is stopping. */
  async report(client: Client, nextWithinMs: number | undefined): Promise<void> {
    const mutation = `mutation($id: ID!, $files: Int!, $waiting: Int!, $troubleCount: Int!, $troubles: [WatchTroubleInput!]!,
      $nextWithin: Int) { reportWatching(id: $id, files: $files, waiting: $waiting, troubleCount: $troubleCount,
      troubles: $troubles, nextWithin: $nextWithin) { id } }`;
    const troubles = this.#troubles();
    await client.ask(mutation, {
      id: this.#id,
      files: this.#files.length,
      waiting: this.#ledger.waiting,
      troubleCount: troubles.length,
      troubles: troubles.slice(0, MOST_TROUBLES),
      nextWithin: nextWithinMs && Math.ceil(nextWithinMs / 1000),
    });
    this.#reported = { at: Date.now(), troubles: JSON.stringify(troubles) };
  }

  async #printOutcomes(client: Client): Promise<void> {
    for (const id of this.#reading) {
      type Answer = { counts: { pending: number } } | null;
      const answer = await client.ask<Answer>("query($id: ID!) { import(id: $id) { counts { pending } } }", { id });
      if (answer?.counts.pending) continue;
      const items = answer ? [...(await itemsOf(client, id, null)), ...(await passedOverIn(client, id))] : [];
      for (const item of items) {
        const { path: file, failure, recordId, reason } = item;
        const outcome = outcomeInWords(item);
        const json = failure ? { file, error: failure } : { file, outcome, id: recordId, reason };
        console.log(
          this.#options.json ? JSON.stringify(json) : `${file}: ${outcome}. ${failure ?? reason ?? ""}`.trim(),
        );
      }
      this.#reading = this.#reading.filter((other) => other !== id);
    }
  }
}
