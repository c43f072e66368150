import pMap from "p-map";
import { ask, graphql, messageOf, post } from "@/_lib/api";
import { keepingTabOpen, memoryStore, useStore } from "@/_lib/store";
import type { Chosen } from "./chosen";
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

type Declared = Chosen & { declared: string };

export interface UploadProgress {
  total: number;
  sent: number;
  /** Those that never reached the library. */
  unsent: (Declared & { error: string })[];
}

// Kept outside any page, so that uploads go on while one looks around the workbench.
const SENDINGS = memoryStore<UploadProgress>();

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
  const begun: UploadProgress = { total: files.length, sent: 0, unsent: [] };
  async function send(one: Declared): Promise<void> {
    const parameters = new URLSearchParams({ import: importId, name: one.path, declared: one.declared });
    const error = await post(`/files?${parameters}`, one.file).then(() => undefined, messageOf);
    const sending = SENDINGS.all()[importId] ?? begun;
    SENDINGS.set(importId, {
      ...sending,
      sent: sending.sent + 1,
      unsent: error ? [...sending.unsent, { ...one, error }] : sending.unsent,
    });
  }
  SENDINGS.set(importId, begun);
  await keepingTabOpen(() => pMap(files, send, { concurrency: AT_ONCE }));
}

export const useSending = (importId: string): UploadProgress | undefined => useStore(SENDINGS)[importId];
