export interface Chosen {
  file: File;
  path: string;
}

/** What was dropped, with the contents of folders. */
export async function droppedFiles({ items }: DataTransfer): Promise<Chosen[]> {
  // They can only be had during the event itself, before any waiting.
  const dropped = [...items].map((item) => ({ entry: item.webkitGetAsEntry(), file: item.getAsFile() }));
  const chosen = dropped.map(({ entry, file }) => {
    if (entry) return filesIn(entry);
    return file ? [{ file, path: file.name }] : [];
  });
  return (await Promise.all(chosen)).flat();
}

async function filesIn(entry: FileSystemEntry): Promise<Chosen[]> {
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    return [{ file, path: entry.fullPath.slice(1) }];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const files: Chosen[][] = [];
  // A folder is read a hundred entries at a time.
  for (;;) {
    const entries = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (entries.length === 0) return files.flat();
    files.push(...(await Promise.all(entries.map(filesIn))));
  }
}
