import pMap from "p-map";
import { useSyncExternalStore } from "react";
import { ask, graphql, messageOf, post } from "@/_lib/api";
import { expectCatalogues } from "./expect-catalogues";

const DECLARE = graphql(`
  mutation DeclareFiles($importId: ID!, $paths: [String!]!) {
    declareFiles(importId: $importId, paths: $paths)
  }
`);
const AWAITED = graphql(`
  query AwaitedFiles($importId: ID!, $paths: [String!]!) {
    awaitedFiles(importId: $importId, paths: $paths)
  }
`);

export interface Chosen {
  file: File;
  path: string;
}

type Declared = Chosen & { declared: string };

export interface Sending {
  total: number;
  sent: number;
  /** Those that never reached the library. */
  unsent: (Declared & { error: string })[];
}

// Kept outside any page, so that uploads go on while one looks around the workbench.
const sendings = new Map<string, Sending>();
const events = new EventTarget();

const AT_ONCE = 4;

const pathsOf = (chosen: Chosen[]): string[] => chosen.map(({ path }) => path);
const withIds = (chosen: Chosen[], ids: (string | null)[]): Declared[] =>
  chosen.flatMap((one, at) => (ids[at] ? { ...one, declared: ids[at] } : []));

/** The library is told the whole list first, so it knows what is missing if this tab goes away. */
export async function startSending(importId: string, chosen: Chosen[]): Promise<void> {
  await expectCatalogues(importId, chosen);
  const { declareFiles } = await ask(DECLARE, { importId, paths: pathsOf(chosen) });
  void sendFiles(importId, withIds(chosen, declareFiles));
}

/** Sends those of the files that the import still awaits. */
export async function resumeSending(importId: string, chosen: Chosen[]): Promise<void> {
  const { awaitedFiles } = await ask(AWAITED, { importId, paths: pathsOf(chosen) });
  const files = withIds(chosen, awaitedFiles);
  if (files.length === 0)
    throw new Error("None of those is missing. Choose the same files, or the same folder, as the first time.");
  void sendFiles(importId, files);
}

async function sendFiles(importId: string, files: Declared[]): Promise<void> {
  const update = (change: (sending: Sending) => Sending): void => {
    sendings.set(importId, change(sendings.get(importId)!));
    events.dispatchEvent(new Event("change"));
  };
  const warn = (event: Event): void => event.preventDefault();
  addEventListener("beforeunload", warn);
  update(() => ({ total: files.length, sent: 0, unsent: [] }));
  await pMap(
    files,
    async (one) => {
      const parameters = new URLSearchParams({ import: importId, name: one.path, declared: one.declared });
      const error = await post(`/files?${parameters}`, one.file).then(() => undefined, messageOf);
      update((sending) => ({
        ...sending,
        sent: sending.sent + 1,
        unsent: error ? [...sending.unsent, { ...one, error }] : sending.unsent,
      }));
    },
    { concurrency: AT_ONCE },
  );
  removeEventListener("beforeunload", warn);
}

function watch(notify: () => void): () => void {
  events.addEventListener("change", notify);
  return () => events.removeEventListener("change", notify);
}

export const useSending = (importId: string): Sending | undefined =>
  useSyncExternalStore(
    watch,
    () => sendings.get(importId),
    () => undefined,
  );

/** What was dropped, with the contents of folders. */
export async function droppedFiles({ items }: DataTransfer): Promise<Chosen[]> {
  // They can only be had during the event itself, before any waiting.
  const dropped = [...items].map((item) => ({ entry: item.webkitGetAsEntry(), file: item.getAsFile() }));
  return (
    await Promise.all(
      dropped.map(({ entry, file }) => (entry ? filesIn(entry) : file ? [{ file, path: file.name }] : [])),
    )
  ).flat();
}

async function filesIn(entry: FileSystemEntry): Promise<Chosen[]> {
  if (entry.isFile)
    return [
      {
        file: await new Promise((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject)),
        path: entry.fullPath.slice(1),
      },
    ];
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const files: Chosen[][] = [];
  // A folder is read a hundred entries at a time.
  for (;;) {
    const entries = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (entries.length === 0) return files.flat();
    files.push(...(await Promise.all(entries.map(filesIn))));
  }
}
