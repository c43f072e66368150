import type { SourceKind } from "../generated/prisma/client.ts";
import { type Access, isOpenSource } from "../library/visibility.ts";

/** Anyone who finds a record finds it by the open names, and only members by the closed. */
export interface FileNames {
  open: string[];
  closed: string[];
}

export function fileNamesOf(
  record: Access,
  sources: { id: string; kind: SourceKind; document: { name: string } | null }[],
): FileNames {
  const names: FileNames = { open: [], closed: [] };
  for (const source of sources) {
    // A listing's page is never given to visitors.
    const isOpen = source.kind === "FILE" && isOpenSource(record, source);
    if (source.document) names[isOpen ? "open" : "closed"].push(source.document.name);
  }
  return names;
}
