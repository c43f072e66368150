import { basename, relative, resolve, sep } from "node:path";
import { chunk } from "es-toolkit";
import { groupBy } from "../../extraction/lists.ts";
import { isUrl } from "../../extraction/reading/file-kinds.ts";
import { commonFolder } from "../../server/library/intake/drive/paths.ts";
import type { Client } from "../library/client.ts";
import type { Input } from "./inputs.ts";

export interface DriveFlags {
  attachments?: boolean;
  folderRecords?: boolean;
  topFolders?: boolean;
}

/** What `setDriveOptions` is told. */
export interface DriveOptions extends DriveFlags {
  origin: string;
  top?: string;
  approve?: boolean;
  watchId?: string;
}

/** The inputs that go into one collection. */
export interface CollectionPart<One> {
  /** None for those that are in no top folder. */
  collection?: { slug: string; name: string };
  top?: string;
  inputs: One[];
}

const NAMED_AT_ONCE = 20_000;

export const keepsAttachments = ({ attachments, folderRecords }: DriveFlags): boolean =>
  Boolean(attachments || folderRecords);

const slashed = (path: string): string => path.split(sep).join("/");

/** What one command brings, as one import for each collection. */
export async function partsOfDrive(
  client: Client,
  paths: string[],
  found: Input[],
  { attachments, folderRecords, topFolders, public: isPublic }: DriveFlags & { public?: boolean },
): Promise<(CollectionPart<Input> & { drive: DriveOptions })[]> {
  const places = paths.filter((path) => !isUrl(path)).map((path) => slashed(resolve(path)));
  const origin = commonFolder(places) || "/";
  // Named from the folder that holds them all, so that `2019/reports` and `2020/reports` stay two folders.
  const inputs = found.map(({ place, name }) => ({
    place,
    name: isUrl(place) ? name : slashed(relative(origin, place)),
  }));
  const drive = { attachments, folderRecords, origin };
  if (!topFolders) return [{ inputs, drive }];
  // Of several folders, each is a top folder itself.
  const [first, second] = places;
  const within = first && !second ? basename(first) : "";
  const parts = await inCollections(client, inputs, { ...drive, within, public: isPublic });
  return parts.map((part) => ({ ...part, drive: { ...drive, top: part.top } }));
}

export async function setDriveOptions(client: Client, importId: string, drive: DriveOptions): Promise<void> {
  const mutation = `mutation($importId: ID!, $attachments: Boolean, $folderRecords: Boolean, $origin: String, $top: String,
    $approve: Boolean, $watchId: ID) { setDriveOptions(importId: $importId, attachments: $attachments,
    folderRecords: $folderRecords, origin: $origin, top: $top, approve: $approve, watchId: $watchId) { id } }`;
  await client.ask(mutation, { ...drive, importId });
}

export async function finishSending(client: Client, importId: string): Promise<void> {
  await client.ask("mutation($importId: ID!) { finishSending(importId: $importId) { id } }", { importId });
}

/** The top folder that a path lies in, if any. */
export function topFolderOf(name: string, within: string): string | undefined {
  const end = name.indexOf("/", within === "" ? 0 : within.length + 1);
  return end < 0 || isUrl(name) ? undefined : name.slice(0, end);
}

/** Sorts inputs by the collections of their top folders, which are made if need be. Those in none come last. */
export async function inCollections<One extends { name: string }>(
  client: Client,
  inputs: One[],
  sorting: DriveFlags & { origin: string; within: string; public?: boolean },
): Promise<CollectionPart<One>[]> {
  const mutation = `mutation($paths: [String!]!, $within: String!, $origin: String, $attachments: Boolean, $public: Boolean) {
    collectionsOfFolders(paths: $paths, within: $within, origin: $origin, attachments: $attachments, public: $public) {
      path collection { slug name } } }`;
  type TopFolder = { path: string; collection: { slug: string; name: string } };
  const attachments = sorting.attachments || sorting.folderRecords;
  const names = inputs.map(({ name }) => name).filter((name) => !isUrl(name));
  const collections = new Map<string | undefined, TopFolder["collection"]>();
  for (const paths of chunk(names, NAMED_AT_ONCE)) {
    const found = await client.ask<TopFolder[]>(mutation, { ...sorting, attachments, paths });
    for (const { path, collection } of found) collections.set(path, collection);
  }
  const groups = groupBy(inputs, ({ name }) => {
    const folder = topFolderOf(name, sorting.within);
    return collections.has(folder) ? folder : undefined;
  });
  const parts = [...groups].map(([top, own]) => ({
    collection: collections.get(top),
    top: top ?? sorting.within,
    inputs: own,
  }));
  return parts.toSorted((a, b) => Number(!a.collection) - Number(!b.collection));
}
