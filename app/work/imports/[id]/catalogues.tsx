import { type ReactNode, useState } from "react";
import { ask, graphql } from "@/_lib/api";
import type { CataloguesFragment } from "@/_lib/generated/graphql";
import { counted, numberOf } from "@/_lib/words";
import { Applied } from "@/_ui/changes/changes";
import { ActionButton } from "@/_ui/forms/form";
import { type Choices, Leftovers, mappingOf } from "./leftovers";

graphql(`
  fragment Catalogues on Package {
    stage
    written {
      new
      joined
      updated
      unchanged
      failed
    }
    preview {
      catalogues {
        label
        path
        count
      }
      entries
      failed
      known
      hidden
      files
      closedFiles
      missingFiles
      otherFiles
      failures {
        path
        number
        line
        message
      }
      leftovers {
        name
        count
        samples
        to
        localName
      }
    }
  }
`);
const CONTINUE = graphql(`
  mutation ContinueImport($id: ID!, $mapping: [LeftoverChoice!], $without: Boolean) {
    continueImport(id: $id, mapping: $mapping, withoutCatalogues: $without) {
      id
    }
  }
`);
const UNDO = graphql(`
  mutation UndoImport($id: ID!) {
    undoImport(id: $id) {
      id
    }
  }
`);

type CataloguePreview = NonNullable<CataloguesFragment["preview"]>;

const entriesIn = (count: number): string => counted(count, "entry", "entries");

export function placeOf(path: string, { number, line }: { number?: number | null; line?: number | null }): string {
  if (!number || path.endsWith("dublin_core.xml")) return path;
  return `${path}, entry ${numberOf(number)}${line ? ` (line ${numberOf(line)})` : ""}`;
}

/** How many entries have yet to get their rows. */
export function entriesLeft(found: CataloguesFragment | null | undefined): number {
  if (found?.stage !== "WRITING" || !found.preview) return 0;
  const { new: made, joined, updated, unchanged, failed } = found.written;
  return Math.max(0, found.preview.entries - made - joined - updated - unchanged - failed);
}

function Sources({ preview }: { preview: CataloguePreview }): ReactNode {
  return preview.catalogues.map(({ label, path, count }) => (
    <p key={label} className="quiet">
      {path}
      {count > 1 && ` and ${numberOf(count - 1)} more`}: {label}
    </p>
  ));
}

function Facts({ preview }: { preview: CataloguePreview }): ReactNode {
  const { entries, known, failed, hidden, files, closedFiles, missingFiles, otherFiles } = preview;
  const facts: [string, number][] = [
    ["New entries", entries - known - failed],
    ["Entries whose records will be brought up to date", known],
    ["Entries that cannot be read", failed],
    ["Withdrawn or private entries, which will not be published", hidden],
    ["Files to attach", files],
    ["Of those, closed or under an embargo", closedFiles],
    ["Files that entries name, and that did not come", missingFiles],
    ["Other files, which get records of their own", otherFiles],
  ];
  return (
    <ul>
      {facts
        .filter(([, count]) => count > 0)
        .map(([label, count]) => (
          <li key={label}>
            {label}: <strong>{numberOf(count)}</strong>
          </li>
        ))}
    </ul>
  );
}

function Asking({ importId, preview }: { importId: string; preview: CataloguePreview }): ReactNode {
  const [choices, setChoices] = useState<Choices>(new Map());
  const { entries, failed, failures, leftovers } = preview;
  return (
    <section className="card stack">
      <div>
        <h2>Preview of {entriesIn(entries)}</h2>
        <Sources preview={preview} />
      </div>
      <Facts preview={preview} />
      {failures.length > 0 && (
        <div className="notice doubt stack tight">
          {failures.map((failure, at) => (
            <p key={at}>
              {placeOf(failure.path, failure)}: {failure.message}
            </p>
          ))}
        </div>
      )}
      {leftovers.length > 0 && (
        <>
          <div>
            <h3>What has no field</h3>
            <p className="quiet">
              Unless you choose otherwise, it stays with its record and only members see it. So does a new local field,
              until an admin makes it public.
            </p>
          </div>
          <Leftovers leftovers={leftovers} choices={choices} onChange={setChoices} />
        </>
      )}
      <div className="row">
        <ActionButton className="primary" onClick={() => ask(CONTINUE, { id: importId, mapping: mappingOf(choices) })}>
          Import {entriesIn(entries - failed)}
        </ActionButton>
        {preview.otherFiles > 0 && preview.closedFiles + preview.hidden === 0 && (
          <ActionButton onClick={() => ask(CONTINUE, { id: importId, without: true })}>
            Import only the files
          </ActionButton>
        )}
        <ActionButton onClick={() => ask(UNDO, { id: importId })}>Cancel</ActionButton>
        <span className="quiet">Nothing has been changed yet.</span>
      </div>
    </section>
  );
}

interface CataloguesProps {
  importId: string;
  found: CataloguesFragment;
  /** The files that have not arrived, and that this tab is not sending. */
  absent: number;
}

/** An import's catalogues: their preview, and then what came of them. */
export function Catalogues({ importId, found: { stage, preview, written }, absent }: CataloguesProps): ReactNode {
  const [undoId, setUndoId] = useState<string>();
  if (stage === "PREVIEW" && preview) return <Asking importId={importId} preview={preview} />;
  if (stage === "UNDONE")
    return undoId ? (
      <Applied id={undoId} />
    ) : (
      <output className="notice">
        This import was undone, except in records that a person or a later import had changed. To redo it, import the
        same files again.
      </output>
    );
  if (stage === "GATHERING" && absent > 0)
    return (
      <div className="notice row apart">
        <p>Its catalogue may name any of its files, so nothing is catalogued until all have arrived.</p>
        <ActionButton onClick={() => ask(CONTINUE, { id: importId })}>
          Go on without {counted(absent, "file")}
        </ActionButton>
      </div>
    );
  if (!preview?.catalogues.length) return null;
  return (
    <section className="card stack">
      <div className="row apart">
        <div>
          <h2>
            {counted(written.new, "new record")}, {numberOf(written.updated + written.joined)} updated,{" "}
            {numberOf(written.unchanged)} unchanged{written.failed > 0 && `, ${numberOf(written.failed)} failed`}
          </h2>
          <Sources preview={preview} />
        </div>
        <ActionButton
          confirm="Undo this import? Its new records are withdrawn, and those that it updated go back to what they were."
          onClick={async () => setUndoId((await ask(UNDO, { id: importId })).undoImport.id)}
        >
          Undo this import
        </ActionButton>
      </div>
      {preview.leftovers.length > 0 && (
        <details>
          <summary>What had no field: {numberOf(preview.leftovers.length)}</summary>
          <Leftovers leftovers={preview.leftovers} />
          <p className="quiet">To choose otherwise, import the catalogue again.</p>
        </details>
      )}
    </section>
  );
}

const EFFECTS: Partial<Record<string, string>> = {
  joined: "It joined the record that was there for it.",
  updated: "Updated.",
  unchanged: "It is as an earlier import had it.",
};

/** What an entry's outcome alone does not say. */
export function entryInWords(entry: { effect?: string | null; hidden?: string | null } | null | undefined): string {
  const hidden = entry?.hidden && `It was ${entry.hidden} in its old repository.`;
  return [EFFECTS[entry?.effect ?? ""], hidden].filter(Boolean).join(" ");
}
