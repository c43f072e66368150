"use client";
import { useRouter } from "next/navigation";
import { createElement, type ReactNode, useEffect, useState } from "react";
import { ask, graphql } from "@/_lib/api";
import { changedParts } from "@/_lib/excerpt";
import type { DecidedFragment, DifferenceFragment, PlannedFragment } from "@/_lib/generated/graphql";
import { refresh, useQuery } from "@/_lib/hooks";
import { useFields } from "@/_lib/use-fields";
import { counted, labelOf, numberOf, shortened } from "@/_lib/words";
import { ActionButton } from "../forms/form";
import { Link } from "../links/nav-link";
import { Table } from "../table";

graphql(`
  fragment Difference on FieldChange {
    field
    before: shownBefore
    after: shownAfter
  }
`);
graphql(`
  fragment Planned on PlannedChange {
    line
    record {
      id
      title
    }
    changes {
      ...Difference
    }
  }
`);
graphql(`
  fragment Decided on ClassDecision {
    documents
    skippedParts
  }
`);
const PROGRESS = graphql(`
  query ChangeProgress($id: ID!) {
    changeSet(id: $id) {
      summary
      done
      count
      skipped
      undoable
      ofCollection
      classDecision {
        ...Decided
      }
    }
  }
`);
const UNDO = graphql(`
  mutation Undo($id: ID!) {
    undo(id: $id) {
      id
    }
  }
`);

const LONGEST_BRIEF = 240;
const MARKS = { same: "span", removed: "del", added: "ins" } as const;

const brief = (field: string, values: string[]): string =>
  shortened((field === "state" ? values.map(labelOf) : values).join("; "), LONGEST_BRIEF);

export const differs = ({ before, after }: DifferenceFragment): boolean => before.join("\n") !== after.join("\n");

export function Difference({ change, bare }: { change: DifferenceFragment; bare?: boolean }): ReactNode {
  const fields = useFields();
  const { field, before, after } = change;
  const was = before.join("; ");
  const is = after.join("; ");
  const isLongEdit = was !== "" && is !== "" && Math.max(was.length, is.length) > LONGEST_BRIEF;
  return (
    <p>
      {!bare && <span className="quiet">{fields.of(field).label}: </span>}
      {!differs(change) ? (
        brief(field, after)
      ) : isLongEdit ? (
        changedParts(was, is).map(({ kind, text }, at) => createElement(MARKS[kind], { key: at }, text))
      ) : (
        <>
          {before.length > 0 && <del>{brief(field, before)}</del>}{" "}
          {after.length > 0 && <ins>{brief(field, after)}</ins>}
        </>
      )}
    </p>
  );
}

/** `count` is how many there are in all, where `planned` may be only the first. */
export function PlannedChanges({ planned, count = 0 }: { planned: PlannedFragment[]; count?: number }): ReactNode {
  if (planned.length === 0) return null;
  return (
    <>
      <Table heads={["Record", "Change"]}>
        {planned.map(({ record, line, changes }) => (
          <tr key={record.id}>
            <td>
              {line && <span className="quiet">Row {line}: </span>}
              <Link href={`/records/${record.id}`}>{record.title ?? "Untitled"}</Link>
            </td>
            <td>
              {changes.map((change) => (
                <Difference key={change.field} change={change} />
              ))}
            </td>
          </tr>
        ))}
      </Table>
      {count > planned.length && (
        <p className="quiet">
          These are the first {numberOf(planned.length)} of {counted(count, "change")}. All will be applied.
        </p>
      )}
    </>
  );
}

interface UndoProps {
  changeSetId: string;
  /** An undo is a change set of its own. */
  onStarted?(undoId: string): void;
  confirm?: string;
  disabled?: boolean;
}

export function Undo({ changeSetId, onStarted, ...act }: UndoProps): ReactNode {
  return (
    <ActionButton
      className="small"
      {...act}
      onClick={() => ask(UNDO, { id: changeSetId }).then(({ undo }) => onStarted?.(undo.id))}
    >
      Undo
    </ActionButton>
  );
}

const PART_WORDS: Record<string, string> = {
  name: "the name",
  version: "the template’s version",
  off: "the template’s switch",
  titlePage: "the class’s title page",
  mergedIntoId: "the class itself",
};

/** What the undoing of a class decision skipped, as a sentence to follow another. */
export function leftAlone({ skippedParts }: DecidedFragment, documents: number): string {
  const left = [
    ...(documents > 0 ? [counted(documents, "document")] : []),
    ...skippedParts.flatMap((part) => PART_WORDS[part] ?? []),
  ];
  return left.length > 0 ? ` Skipped ${left.join(" and ")}, because of a later decision.` : "";
}

/** Follows a bulk change to its end, and then offers to undo it. */
export function Applied({ id }: { id: string }): ReactNode {
  const router = useRouter();
  const [undoId, setUndoId] = useState<string>();
  const changeSet = useQuery(
    PROGRESS,
    { id: undoId ?? id },
    { refreshInterval: (latest) => (latest?.changeSet?.done ? 0 : 300) },
  ).data?.changeSet;
  const done = changeSet?.done;
  useEffect(() => {
    if (done) void refresh().then(() => router.refresh());
  }, [done, router]);
  if (!changeSet?.done)
    return <output className="notice">Changing… {changeSet && counted(changeSet.count, "record")}</output>;
  return (
    <div className="notice good row apart">
      <output>
        {changeSet.summary}
        {!changeSet.ofCollection && !changeSet.classDecision && `: ${counted(changeSet.count, "record")}`}.
        {changeSet.classDecision && leftAlone(changeSet.classDecision, changeSet.skipped)}
        {changeSet.skipped > 0 &&
          !changeSet.classDecision &&
          ` Skipped ${counted(changeSet.skipped, "record")}, which had been changed or held back, or would be approved with no title.`}
      </output>
      {!undoId && changeSet.undoable && <Undo changeSetId={id} onStarted={setUndoId} />}
    </div>
  );
}
