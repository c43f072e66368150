import { stricter } from "../../../extraction/catalogues/fields/access.ts";
import { groupBy } from "../../../extraction/lists.ts";
import { holding } from "./closure.ts";
import type { FilesChange } from "./difference.ts";
import { type Arrangement, entriesOf, type Filed, type FileSource, filesOf, MEMBERS, withEntry } from "./model.ts";

interface Half {
  draft: Filed & { files: Arrangement };
  sources: readonly FileSource[];
}

interface Joining {
  /** The record whose standing the merged one takes. */
  lead: Half;
  behind: Half;
  /** The files of the one behind were not for those who see the leading one. */
  closesBehind: boolean;
  /** The merged record's. */
  closedSources: string[];
  sources: readonly FileSource[];
}

/** The files of two records as one's. The leading record's main file stays the main one, and none is more open than it was. */
export function joinedFiles({ lead, behind, closesBehind, closedSources, sources }: Joining): Arrangement {
  const first = filesOf(lead.draft, lead.sources);
  const second = filesOf(behind.draft, behind.sources);
  const all = [...first, ...second];
  const twinsById = groupBy(all, ({ id }) => id);
  const ids = [...twinsById.keys()];
  // Those that were removed stay so, unless the other record has them.
  let result = [...entriesOf(behind.draft.files), ...entriesOf(lead.draft.files)].reduce<Arrangement>(
    (files, [id, entry]) => withEntry(files, id, entry),
    {},
  );
  for (const [id, twins] of twinsById) {
    const wasShut = twins.every((file) => file.closedByMerge || (closesBehind && second.includes(file)));
    const staysShut = sources.some((source) => source.document?.id === id && closedSources.includes(source.id));
    const own = twins.map(({ entry }) => holding(entry.closed)).reduce(stricter);
    const closed = wasShut && !staysShut ? MEMBERS : own;
    const { entry } = twins[0];
    if (closed || result.entries?.[id]) result = withEntry(result, id, { ...entry, closed: closed ?? entry.closed });
  }
  if (ids.length < 2 && entriesOf(result).length === 0) return {};
  return { ...result, main: all.find(({ main }) => main)?.id, order: ids };
}

/** The kept record's files as they were before a merge. `sources` are those that stay with it. */
export function partedFiles(
  files: Arrangement,
  { before, after }: FilesChange,
  sources: readonly FileSource[],
): Arrangement {
  let result: Arrangement = {
    ...files,
    main: before.main === after.main ? files.main : before.main,
    order: (before.order ?? after.order) ? before.order : files.order,
  };
  for (const id of Object.keys({ ...before.entries, ...after.entries })) {
    const entry = files.entries?.[id];
    // It came with the other record, and has been this one's main file since. Its source must not list it here.
    const isLeftOver = entry?.added && sources.some(({ document }) => document?.id === id);
    result = withEntry(result, id, before.entries?.[id] ?? (isLeftOver ? { ...entry, removed: true } : undefined));
  }
  return result;
}
