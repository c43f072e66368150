import pMap from "p-map";
import { useSyncExternalStore } from "react";
import { messageOf, post } from "@/_lib/api";
import { isJunk } from "./junk";

export interface Chosen {
  file: File;
  path: string;
}

export interface Sending {
  total: number;
  sent: number;
  /** Those that never reached the library. */
  unsent: (Chosen & { error: string })[];
}

// Kept outside any page, so that uploads go on while one looks around the workbench.
const sendings = new Map<string, Sending>();
const events = new EventTarget();

const AT_ONCE = 4;

export async function sendFiles(importId: string, chosen: Chosen[]): Promise<void> {
  const files = chosen.filter(({ path }) => !isJunk(path));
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
      const error = await post(`/files?${new URLSearchParams({ import: importId, name: one.path })}`, one.file).then(
        () => undefined,
        messageOf,
      );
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
