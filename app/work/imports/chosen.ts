export interface Chosen {
  file: File;
  path: string;
}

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
