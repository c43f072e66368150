import { ask, graphql } from "@/_lib/api";
import type { Chosen } from "./chosen";
import { startSending } from "./uploads";

const SET_OPTIONS = graphql(`
  mutation SetDriveOptions($importId: ID!, $attachments: Boolean, $folderRecords: Boolean, $top: String) {
    setDriveOptions(importId: $importId, attachments: $attachments, folderRecords: $folderRecords, top: $top) {
      id
    }
  }
`);
const COLLECTIONS = graphql(`
  mutation CollectionsOfFolders($paths: [String!]!, $within: String!, $attachments: Boolean) {
    collectionsOfFolders(paths: $paths, within: $within, attachments: $attachments) {
      path
      collection {
        slug
      }
    }
  }
`);

export type FolderChoices = Record<"attachments" | "folderRecords" | "topFolders", boolean>;

export const NO_CHOICES: FolderChoices = { attachments: false, folderRecords: false, topFolders: false };

interface PlannedImport {
  collection: string;
  top?: string;
  files: Chosen[];
}

/** The name of the one folder that holds them all, or else nothing. */
function chosenFolder(files: Chosen[]): string {
  const [first = ""] = files[0]?.path.split("/") ?? [];
  return files.every(({ path }) => path.startsWith(`${first}/`)) ? first : "";
}

async function byTopFolders(files: Chosen[], collection: string, attachments: boolean): Promise<PlannedImport[]> {
  const within = chosenFolder(files);
  const { collectionsOfFolders } = await ask(COLLECTIONS, {
    paths: files.map(({ path }) => path),
    within,
    attachments,
  });
  const parts = new Map<string, PlannedImport>(
    collectionsOfFolders.map(({ path, collection: { slug } }) => [path, { collection: slug, top: path, files: [] }]),
  );
  const loose: PlannedImport = { collection, top: within, files: [] };
  for (const file of files) {
    const top = file.path.split("/", within === "" ? 1 : 2).join("/");
    (parts.get(top) ?? loose).files.push(file);
  }
  return [...parts.values(), loose].filter((part) => part.files.length > 0);
}

/** Sends files as one import, or as one for each top folder. `start` opens an import into a collection. Gives their ids. */
export async function sendFolders(
  files: Chosen[],
  { collection, ...choices }: FolderChoices & { collection: string },
  start: (collection: string) => Promise<string>,
): Promise<string[]> {
  const { folderRecords, topFolders } = choices;
  const attachments = choices.attachments || folderRecords;
  const parts = topFolders ? await byTopFolders(files, collection, attachments) : [{ collection, files }];
  const ids: string[] = [];
  for (const part of parts) {
    const importId = await start(part.collection);
    if (attachments || topFolders) await ask(SET_OPTIONS, { importId, attachments, folderRecords, top: part.top });
    await startSending(importId, part.files);
    ids.push(importId);
  }
  return ids;
}
