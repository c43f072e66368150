import { closureOf } from "../../files/closure.ts";
import { type Filed, type FileSource, filesOf } from "../../files/model.ts";

/** Names and labels. Anyone who finds a record finds it by the open ones, and only members by the closed. */
export interface FileNames {
  open: string[];
  closed: string[];
}

export function fileNamesOf(record: Filed, sources: FileSource[]): FileNames {
  // A listing's page is never given to visitors.
  const pages = sources.flatMap(({ kind, document }) => (kind !== "FILE" && document?.name) || []);
  const names: FileNames = { open: [], closed: pages };
  for (const file of filesOf(record, sources)) {
    const { name, label } = file.entry;
    names[closureOf(record, file) ? "closed" : "open"].push(name, ...(label ? [label] : []));
  }
  return names;
}
