"use client";
import { useParams } from "next/navigation";
import { type ReactNode, useState } from "react";
import { ask, graphql } from "@/_lib/api";
import type { DecideRecordMutationVariables } from "@/_lib/generated/graphql";
import { useGlance } from "@/_lib/glance";
import { LIVE, useAction, useIsAdmin, useQuery } from "@/_lib/hooks";
import { listingLink, timeOf } from "@/_lib/words";
import { Applied, Difference, differs, Undo } from "@/_ui/changes/changes";
import { ActionButton } from "@/_ui/forms/form";
import { Link } from "@/_ui/links/nav-link";
import { Empty, Failure, StateBadge, Waiting } from "@/_ui/states";
import { Table } from "@/_ui/table";
import { LessonNotice } from "../../_editor/lesson";
import { GLANCE_MS, RecordEditor } from "../../_editor/record-editor";
import { FilesPanel } from "../../_files/files-panel";
import { DocumentClass } from "../../classes/document-class";
import { TitlePageForm } from "../../classes/title-page-form";

const RECORD = graphql(`
  query RecordToEdit($id: ID!) {
    record(id: $id) {
      ...Editable
      files {
        id
      }
      sources {
        id
        closed
        address
        document {
          name
        }
      }
      history {
        version
        changeSet {
          id
          summary
          actor
          createdAt
          count
          undoable
        }
        changes {
          ...Difference
        }
      }
    }
  }
`);
const DECIDE = graphql(`
  mutation DecideRecord($id: ID!, $version: Int, $state: Decision, $filesPublic: Boolean, $openSources: [ID!]) {
    editRecord(id: $id, version: $version, state: $state, filesPublic: $filesPublic, openSources: $openSources) {
      id
    }
  }
`);

export default function EditRecord(): ReactNode {
  const { data, error, mutate } = useQuery(RECORD, { id: useParams<{ id: string }>().id }, LIVE);
  const isAdmin = useIsAdmin();
  const [savedVersion, setSavedVersion] = useState<number>();
  const [undoId, setUndoId] = useState<string>();
  const deciding = useAction();
  // When someone else closes the files, the button that was to close them becomes one that opens them.
  const files = useGlance(data?.record?.filesPublic.toString(), { ms: GLANCE_MS, replaces: false });
  if (!data) return <Waiting error={error} />;
  if (!data.record) return <Empty title="There is no such record">It may have been deleted with its collection.</Empty>;
  const { record } = data;
  const { id, state, filesPublic } = record;
  const listingId = record.sources.find((source) => source.listingId)?.listingId;
  function decide(decision: Omit<DecideRecordMutationVariables, "id">): Promise<void> {
    // Closing is safe whatever has happened since. Anything else may override a decision that this page has not shown.
    const closes = decision.state === "WITHDRAWN" || decision.filesPublic === false;
    const version = closes ? undefined : record.version;
    setSavedVersion(undefined);
    return deciding.run(() => ask(DECIDE, { id, version, ...decision }).finally(() => mutate()));
  }
  return (
    <>
      <div className="row">
        <h1 className="unseen">Edit a record</h1>
        <p className="row grow">
          <StateBadge state={state} />
          <Link href={`/records/${id}`}>Its page</Link>
          {record.class && <Link href={`/work/classes/${record.class.id}`}>Its class</Link>}
        </p>
        {record.files.length > 0 && (
          <ActionButton
            className="small"
            confirm={
              !filesPublic && record.restriction
                ? `It is marked “${record.restriction}”. Open its files to the public?`
                : undefined
            }
            disabled={!filesPublic && !files.isSeen}
            onClick={() => decide({ filesPublic: !filesPublic })}
          >
            {filesPublic ? "Close its files to the public" : "Open its files to the public"}
          </ActionButton>
        )}
        {state !== "NEEDS_REVIEW" && (
          <ActionButton className="small" onClick={() => decide({ state: "NEEDS_REVIEW" })}>
            {state === "WITHDRAWN" ? "Restore it for review" : "Send to review"}
          </ActionButton>
        )}
        {state !== "WITHDRAWN" && (
          <ActionButton className="small danger" onClick={() => decide({ state: "WITHDRAWN" })}>
            Withdraw
          </ActionButton>
        )}
      </div>
      <Failure error={deciding.error} />
      {record.sources
        .filter(({ closed }) => closed)
        .map((source) => (
          <div key={source.id} className="notice row apart">
            <p>
              {source.document?.name ?? source.address} was closed before a merge. It gives this record no values, and
              visitors do not see it.
            </p>
            <ActionButton
              className="small"
              confirm="Whoever sees this record and its files will see this too. Open it?"
              onClick={() => decide({ openSources: [source.id] })}
            >
              Open it
            </ActionButton>
          </div>
        ))}
      {savedVersion !== undefined &&
        (record.class ? (
          <LessonNotice classId={record.class.id} after={`${id} ${savedVersion}`} />
        ) : (
          <output className="notice good">
            Saved.{" "}
            {isAdmin && listingId && (
              <Link href={listingLink(listingId, { showing: id })}>See whether its ontology can learn from this</Link>
            )}
          </output>
        ))}
      <RecordEditor
        key={id}
        record={record}
        follows
        approve="Approve"
        onConflict={() => void mutate()}
        onSaving={() => setSavedVersion(undefined)}
        onSaved={({ version }) => void mutate().then(() => setSavedVersion(version))}
      />
      <FilesPanel recordId={id} />
      {isAdmin && record.document && (
        <details>
          <summary>The title page is another page</summary>
          <TitlePageForm of={{ documentId: record.document.id }} />
        </details>
      )}
      {isAdmin && record.document && (
        <DocumentClass recordId={id} documentId={record.document.id} classId={record.class?.id} />
      )}
      <h2>History</h2>
      {undoId && <Applied key={undoId} id={undoId} />}
      <Table heads={["When", "Who", "What", ""]}>
        {record.history.map(({ version, changeSet, changes }) => (
          <tr key={version} className="small">
            <td>{timeOf(changeSet.createdAt)}</td>
            <td>{changeSet.actor}</td>
            <td>
              <b>{changeSet.summary}</b>
              {version > 1 &&
                changes.filter(differs).map((change) => <Difference key={change.field} change={change} />)}
            </td>
            <td>
              {version > 1 && changeSet.undoable && (
                <Undo
                  changeSetId={changeSet.id}
                  confirm={
                    changeSet.count > 1 ? `This undoes it for all ${changeSet.count} records. Go on?` : undefined
                  }
                  onStarted={setUndoId}
                />
              )}
            </td>
          </tr>
        ))}
      </Table>
    </>
  );
}
