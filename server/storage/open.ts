import type { Settings } from "../settings.ts";
import type { DataFolder } from "./data-folder.ts";
import { folderStorage, type Storage } from "./storage.ts";

export async function openStorage({ bucket }: Settings, folder: DataFolder): Promise<Storage> {
  if (!bucket) return folderStorage(folder.files, folder.scratch);
  return (await import("./bucket.ts")).bucketStorage(bucket, folder.scratch);
}
