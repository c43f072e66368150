import type { ReactNode } from "react";
import { ask, graphql } from "@/_lib/api";
import { useQuery } from "@/_lib/hooks";
import { counted, numberOf, timeOf } from "@/_lib/words";
import { ActionButton } from "@/_ui/forms/form";
import { Link } from "@/_ui/links/nav-link";

const WATCHED = graphql(`
  query WatchedFolders {
    watchedFolders {
      id
      place
      collection
      state
      lookedAt
      files
      waiting
      failed
      troubleCount
      troubles {
        path
        reason
      }
    }
  }
`);
const FORGET = graphql(`
  mutation ForgetWatchedFolder($id: ID!) {
    forgetWatchedFolder(id: $id)
  }
`);

const STATES = {
  WATCHING: { label: "Watching", tone: "good" },
  UNREACHABLE: { label: "Cannot be read", tone: "doubt" },
  SILENT: { label: "Gone silent", tone: "doubt" },
  STOPPED: { label: "Stopped", tone: "" },
} as const;

const TROUBLES_SHOWN = 5;

/** A card for each, however many imports it has made. `chosen` is the one whose imports are listed. */
export function WatchedFolders({ chosen }: { chosen: string | null }): ReactNode {
  const folders = useQuery(WATCHED, undefined, { refreshInterval: 10_000 }).data?.watchedFolders ?? [];
  if (folders.length === 0) return null;
  return (
    <section className="stack tight">
      <h2>Watched folders</h2>
      {folders.map(({ id, place, collection, state, lookedAt, files, waiting, failed, troubleCount, troubles }) => (
        <div key={id} className="card stack tight" style={{ overflowWrap: "anywhere" }}>
          <div className="row">
            <strong>{place}</strong>
            <span className={`badge ${STATES[state].tone}`}>{STATES[state].label}</span>
            {waiting > 0 && <span className="badge">{numberOf(waiting)} not yet sent</span>}
            {failed > 0 && <span className="badge doubt">{numberOf(failed)} failed</span>}
          </div>
          <p className="quiet">
            {counted(files, "file")}, into {collection}.{lookedAt && ` Last heard of ${timeOf(lookedAt)}.`}
          </p>
          {troubles.slice(0, TROUBLES_SHOWN).map(({ path, reason }) => (
            <p key={path} className="notice doubt">
              {path && `${path}: `}
              {reason}
            </p>
          ))}
          {troubleCount > TROUBLES_SHOWN && <p>And {numberOf(troubleCount - TROUBLES_SHOWN)} more.</p>}
          <div className="row">
            {id === chosen ? (
              <Link href="?">Show the other imports</Link>
            ) : (
              <Link href={`?watched=${id}`}>Show its imports</Link>
            )}
            {(state === "STOPPED" || state === "SILENT") && (
              <ActionButton
                className="link"
                confirm="Forget this folder? Its records stay. If it is watched again, all its files are sent again."
                onClick={() => ask(FORGET, { id })}
              >
                Forget
              </ActionButton>
            )}
          </div>
        </div>
      ))}
    </section>
  );
}
