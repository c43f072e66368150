"use client";
import { useParams, useSearchParams } from "next/navigation";
import { type ReactNode, useState } from "react";
import { ask, graphql } from "@/_lib/api";
import type { ImportQuery, Outcome } from "@/_lib/generated/graphql";
import { useQuery } from "@/_lib/hooks";
import { counted, numberOf, searchLink, timeOf } from "@/_lib/words";
import { Applied } from "@/_ui/changes/changes";
import { ActionButton } from "@/_ui/forms/form";
import { ButtonLink, Link } from "@/_ui/links/nav-link";
import { Pager, useCursor } from "@/_ui/links/pager";
import { PageHead } from "@/_ui/page-head";
import { Empty, Failure, Waiting } from "@/_ui/states";
import { Table } from "@/_ui/table";
import { ListingNote } from "../../listings/row";
import { useSending } from "../uploads";
import { Catalogues, entriesLeft, entryInWords, placeOf } from "./catalogues";
import { Resume } from "./resume";

const IMPORT = graphql(`
  query Import($id: ID!, $outcome: Outcome, $inReview: Boolean, $after: String, $omitted: Boolean!, $awaited: Boolean) {
    import(id: $id) {
      actor
      createdAt
      retryable
      awaited
      passedOver
      inReview
      package {
        ...Catalogues
      }
      collection {
        slug
        name
      }
      counts {
        total
        pending
        catalogued
        needsReview
        duplicate
        attached
        failed
      }
      omissions(first: 100, awaited: $awaited, after: $after) @include(if: $omitted) {
        nodes {
          id
          path
          awaited
          reason
        }
        pageInfo {
          ...Paging
        }
      }
      items(first: 100, outcome: $outcome, inReview: $inReview, after: $after) @skip(if: $omitted) {
        nodes {
          id
          path
          outcome
          inReview
          failure
          retryable
          recordId
          entry {
            number
            line
            title
            effect
            hidden
          }
          ...ListingRow
        }
        pageInfo {
          ...Paging
        }
      }
    }
  }
`);
const RETRY = graphql(`
  mutation RetryImport($id: ID!, $itemId: ID) {
    retryImport(id: $id, itemId: $itemId) {
      id
    }
  }
`);
const APPROVE = graphql(`
  mutation ApproveImport($id: ID!) {
    approveImport(id: $id) {
      id
    }
  }
`);

const OUTCOMES = {
  CATALOGUED: { key: "catalogued", label: "Catalogued", tone: "good" },
  NEEDS_REVIEW: { key: "needsReview", label: "In review", tone: "doubt" },
  DUPLICATE: { key: "duplicate", label: "Duplicate", tone: "" },
  ATTACHED: { key: "attached", label: "Attached", tone: "" },
  FAILED: { key: "failed", label: "Failed", tone: "doubt" },
  PENDING: { key: "pending", label: "Being read", tone: "" },
  HELD: { key: "pending", label: "Waiting", tone: "" },
} as const;

/** A file moves between these two as its record is reviewed, so they go by the record and not by how the file arrived. */
const IN_REVIEW: Partial<Record<string, boolean>> = { CATALOGUED: false, NEEDS_REVIEW: true };

/** Takes the place of "Catalogued" once the import has been undone. */
const UNDONE = { key: "catalogued", label: "Undone", tone: "" } as const;

function outcomeNow({ outcome, inReview }: { outcome: Outcome; inReview: boolean }): Outcome {
  if (!(outcome in IN_REVIEW)) return outcome;
  return inReview ? "NEEDS_REVIEW" : "CATALOGUED";
}

/** Counting goes through every file, so a vast import is asked about less often. */
const intervalFor = (latest: ImportQuery | undefined): number =>
  Math.max(1000, (latest?.import?.counts.total ?? 0) / 10);

const OMISSIONS = {
  NOT_SENT: { key: "awaited", label: "Not sent", tone: "doubt" },
  PASSED_OVER: { key: "passedOver", label: "Passed over", tone: "" },
} as const;

/** How many files were done at a moment. */
type Progress = { at: number; done: number };
/** The estimate goes by the pace of the last so many answers. */
const PACE_ANSWERS = 120;

function timeLeft(progress: Progress[], left: number): string {
  const first = progress[0];
  const last = progress.at(-1);
  if (!first || !last || last.done <= first.done) return "";
  const minutes = (left * (last.at - first.at)) / (last.done - first.done) / 60_000;
  return minutes < 1
    ? "Less than a minute left."
    : `About ${minutes < 120 ? counted(Math.round(minutes), "minute") : counted(Math.round(minutes / 60), "hour")} left.`;
}

export default function ImportPage(): ReactNode {
  const { id } = useParams<{ id: string }>();
  const outcome = useSearchParams().get("outcome");
  const omitted = outcome !== null && outcome in OMISSIONS;
  const inReview = IN_REVIEW[outcome ?? ""];
  const sending = useSending(id);
  const [progress, setProgress] = useState<Progress[]>([]);
  const [approval, setApproval] = useState<string>();
  const { data, error } = useQuery(
    IMPORT,
    {
      id,
      outcome: omitted || inReview !== undefined ? null : (outcome as Outcome | null),
      inReview,
      omitted,
      awaited: outcome === "NOT_SENT",
      after: useCursor(),
    },
    {
      refreshInterval: intervalFor,
      keepPreviousData: true,
      onSuccess: (latest) =>
        latest.import?.counts.pending &&
        setProgress([
          ...progress.slice(-PACE_ANSWERS),
          { at: Date.now(), done: latest.import.counts.total - latest.import.counts.pending },
        ]),
    },
  );
  if (!data) return <Waiting error={error} />;
  if (!data.import) return <Empty title="There is no such import">Its collection may have been deleted.</Empty>;
  const { counts, items, omissions, collection, actor, createdAt, retryable, awaited, passedOver } = data.import;
  const needsReview = data.import.inReview;
  const catalogued = counts.catalogued + counts.needsReview - needsReview;
  const numbers = { ...counts, catalogued, needsReview, awaited, passedOver };
  const toSend = sending ? sending.total - sending.sent : 0;
  const left = counts.pending + awaited + entriesLeft(data.import.package);
  const done = counts.total - counts.pending;
  const stage = data.import.package?.stage;
  const outcomes = { ...OUTCOMES, CATALOGUED: stage === "UNDONE" ? UNDONE : OUTCOMES.CATALOGUED };
  // A duplicate has the record that it got earlier, perhaps in an import that was interrupted.
  const hasRecords = counts.total > counts.failed;
  const hasEntries = Boolean(data.import.package?.preview?.entries);
  const rows = (count: number): string =>
    hasEntries ? counted(count, "file or entry", "files and entries") : counted(count, "file");
  return (
    <>
      <PageHead title={`Import into ${collection.name}`}>
        By {actor}, {timeOf(createdAt)}
      </PageHead>
      <Failure error={error && `${error.message} The files that were sent are safe, and this page keeps asking.`} />
      {stage === "PREVIEW" || stage === "UNDONE" ? null : counts.pending + toSend > 0 ? (
        <div className="stack tight">
          <progress aria-label="Files read" value={done} max={done + left} />
          <output>
            {numberOf(done)} of {rows(done + left)} read. {timeLeft(progress, left)}{" "}
            {toSend > 0 && `Keep this tab open: ${numberOf(toSend)} still to send.`}
            {toSend + awaited === 0 && "You can leave this page."}
          </output>
        </div>
      ) : (
        <div className="row">
          <output className="grow">
            {awaited > 0
              ? `Only ${numberOf(counts.total)} of ${counted(counts.total + awaited, "file")} arrived.`
              : `All ${rows(counts.total)} accounted for.`}{" "}
            {passedOver > 0 && <Link href="?outcome=PASSED_OVER">{numberOf(passedOver)} more passed over.</Link>}
          </output>
          {retryable > 0 && <ActionButton onClick={() => ask(RETRY, { id })}>Retry the failed</ActionButton>}
          {hasRecords && (
            <ActionButton
              confirm="Approve all of this import’s records, unchecked? Files with a restriction stamp stay closed."
              onClick={async () => setApproval((await ask(APPROVE, { id })).approveImport.id)}
            >
              Approve all
            </ActionButton>
          )}
          <ButtonLink href={searchLink({ collection: collection.slug })}>See the records</ButtonLink>
          {needsReview > 0 && (
            <Link className="button primary" href={`/work/review?collection=${collection.slug}`}>
              Review
            </Link>
          )}
        </div>
      )}
      {approval && stage !== "UNDONE" && <Applied id={approval} />}
      {data.import.package && (
        <Catalogues importId={id} found={data.import.package} absent={toSend > 0 ? 0 : awaited} />
      )}
      {awaited > 0 && toSend === 0 && <Resume importId={id} awaited={awaited} />}
      <nav className="tabs plain" aria-label="Outcomes">
        <Link href="?" aria-current={outcome ? undefined : "page"}>
          {awaited + passedOver > 0 ? "Received" : "All"} {numberOf(counts.total)}
        </Link>
        {Object.entries({ ...outcomes, ...OMISSIONS })
          .filter(([name, { key }]) => (numbers[key] > 0 && name !== "HELD") || name === outcome)
          .map(([name, { key, label }]) => (
            <Link key={name} href={`?outcome=${name}`} aria-current={name === outcome ? "page" : undefined}>
              {label} {numberOf(numbers[key])}
            </Link>
          ))}
      </nav>
      <Table heads={["File", "Outcome"]}>
        {omissions?.nodes.map((omission) => {
          const { tone, label } = OMISSIONS[omission.awaited ? "NOT_SENT" : "PASSED_OVER"];
          return (
            <tr key={omission.id}>
              <td>{omission.path}</td>
              <td>
                <span className={`badge ${tone}`}>{label}</span> {omission.reason}
              </td>
            </tr>
          );
        })}
        {items?.nodes.map((item) => (
          <tr key={item.id}>
            <td>
              {item.recordId ? (
                <Link href={`/records/${item.recordId}`}>{item.entry?.title ?? item.path}</Link>
              ) : (
                !item.entry && item.path
              )}
              {item.entry && <p className="small quiet">{placeOf(item.path, item.entry)}</p>}
            </td>
            <td>
              <span className={`badge ${outcomes[outcomeNow(item)].tone}`}>{outcomes[outcomeNow(item)].label}</span>{" "}
              {stage !== "UNDONE" && entryInWords(item.entry)} {item.failure} <ListingNote item={item} />{" "}
              {item.retryable && (
                <ActionButton className="link" onClick={() => ask(RETRY, { id, itemId: item.id })}>
                  Retry
                </ActionButton>
              )}
            </td>
          </tr>
        ))}
      </Table>
      <Pager paging={(items ?? omissions)?.pageInfo} />
    </>
  );
}
