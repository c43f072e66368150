import { basename, dirname } from "node:path";
import { Readable } from "node:stream";
import { partition } from "es-toolkit";
import pMap from "p-map";
import { hasCode, InputError } from "../../../extraction/input-error.ts";
import { groupBy } from "../../../extraction/lists.ts";
import type { Client } from "../../library/client.ts";
import { ensureCollection } from "../../library/collection.ts";
import { closesAfar, DOUBTFUL } from "../catalogues/closed-files.ts";
import { findCatalogues } from "../catalogues/finding.ts";
import { closePackage, prepareCatalogues } from "../catalogues/packages.ts";
import { finishSending, inCollections, type CollectionPart, setDriveOptions, topFolderOf } from "../drive.ts";
import { declare, type Declared, type ImportFlags, startImport } from "../import.ts";
import type { Ledger } from "./ledger.ts";
import { withFile } from "./opening.ts";
import { markOf, named, type Named, type ScannedFile, troubleOf } from "./scan.ts";

const UPLOADS_AT_ONCE = 8;
const NOTED_AT_ONCE = 200;
/** Each try of an upload is an import, so what the library refused is left alone for a while. */
const RETRY_MS = { folder: 60_000, interrupted: 5 * 60_000, refused: 60 * 60_000 };

export interface Round {
  client: Client;
  root: string;
  watchId: string;
  options: ImportFlags;
  ledger: Ledger;
  signal: AbortSignal;
}

/** It ends the round, and says nothing about one file. */
const isOfLibrary = (error: unknown): boolean => hasCode(error, "UNREACHABLE", "UNAUTHENTICATED");

/** Sends files that have come to rest, as one import for each collection. Gives the ids of those. */
export async function sendRound(round: Round, ready: ScannedFile[]): Promise<string[]> {
  const { client, root, options } = round;
  const files = ready.map((file) => named(root, file)).toSorted((a, b) => (a.path < b.path ? -1 : 1));
  const within = basename(root);
  const origin = dirname(root);
  const importIds: string[] = [];
  // Folder by folder, so that one which may not have its collection holds up no other.
  for (const own of groupBy(files, ({ name }) => options.topFolders && topFolderOf(name, within)).values()) {
    try {
      const parts = options.topFolders
        ? await inCollections(client, own, { ...options, within, origin })
        : [{ top: within, inputs: own }];
      for (const part of parts) importIds.push(await sendPart(round, part));
    } catch (error) {
      if (!(error instanceof InputError) || isOfLibrary(error)) throw error;
      for (const file of own) refused(round, file, error, RETRY_MS.folder);
    }
  }
  return importIds;
}

function refused({ ledger }: Round, { path }: ScannedFile, error: unknown, retryMs: number): void {
  ledger.failed(troubleOf(path, error), Date.now() + retryMs);
}

async function sendPart(round: Round, { collection, top, inputs }: CollectionPart<Named>): Promise<string> {
  const { client, root, watchId, options, ledger, signal } = round;
  signal.throwIfAborted();
  if (!collection) await ensureCollection(client, options.collection, undefined);
  const importId = await startImport(client, { ...options, collection: collection?.slug ?? options.collection });
  await setDriveOptions(client, importId, { ...options, origin: dirname(root), top, watchId });
  const found = await findCatalogues(inputs, options);
  await prepareCatalogues(client, importId, found.formats.size > 0, options);
  const wanted = await declare(client, importId, found.inputs);
  const wantedNames = new Set(wanted.map(({ name }) => name));
  const done: ScannedFile[] = inputs.filter(({ name }) => !wantedNames.has(name));
  async function note(): Promise<void> {
    const mutation =
      "mutation($id: ID!, $files: [WatchedFileInput!]!) { noteWatchedFiles(id: $id, files: $files) { id } }";
    while (done.length > 0) {
      const files = done.splice(0, 10 * NOTED_AT_ONCE);
      await client.ask(mutation, { id: watchId, files: files.map(({ path, mark }) => ({ path, mark })) });
      for (const file of files) ledger.answered(file, true);
    }
  }
  let isWhole = true;
  async function send(file: Declared<Named>): Promise<void> {
    if (signal.aborted) return;
    try {
      await upload(round, importId, file);
      done.push(file);
    } catch (error) {
      if (signal.aborted) return;
      // If the library still answers, the fault lies with this file, as when a proxy finds it too large.
      if (isOfLibrary(error)) await client.ask("{ status { pending } }");
      isWhole = false;
      const isRefused = error instanceof InputError && !isOfLibrary(error);
      refused(round, file, error, isRefused ? RETRY_MS.refused : RETRY_MS.interrupted);
    }
    if (done.length >= NOTED_AT_ONCE) await note();
  }
  const formats = new Map(Array.from(found.formats, ([{ name }, format]) => [name, format]));
  const [catalogues, others] = partition(wanted, ({ name }) => closesAfar(formats.get(name)));
  await pMap(catalogues, send, { concurrency: UPLOADS_AT_ONCE });
  // One that has not arrived may close any of the others.
  if (isWhole) await pMap(others, send, { concurrency: UPLOADS_AT_ONCE });
  else for (const { path } of others) ledger.failed({ path, ...DOUBTFUL }, Date.now() + RETRY_MS.interrupted);
  await note();
  signal.throwIfAborted();
  await finishSending(client, importId);
  if (!isWhole) await closePackage(client, importId);
  return importId;
}

/** A file that changes while it is sent is cut off, so the library never keeps half of one version and half of another. */
function upload({ client, root, signal }: Round, importId: string, file: Declared<Named>): Promise<void> {
  return withFile(root, file.path, async (handle) => {
    let ownError: unknown;
    async function* bytes(): AsyncIterable<Uint8Array> {
      try {
        yield* handle.createReadStream({ autoClose: false, signal });
        if (markOf(await handle.stat()) !== file.mark) throw new InputError("CHANGED", "It changed while it was sent.");
      } catch (error) {
        ownError = error;
        throw error;
      }
    }
    await client
      .upload(importId, file, Readable.from(bytes(), { objectMode: false }))
      .catch((error: unknown) => Promise.reject(ownError ?? error));
  });
}
