"use client";
import { type ReactNode, useState } from "react";
import { preload } from "react-dom";
import { graphql } from "@/_lib/api";
import { refresh, useQuery } from "@/_lib/hooks";
import { counted, percent } from "@/_lib/words";
import { Link } from "@/_ui/nav-link";
import { pageImage } from "@/_ui/sheet";
import { Empty, Waiting } from "@/_ui/states";
import { Lesson } from "./lesson";
import { RecordEditor } from "./record-editor";

const QUEUE = graphql(`
  query Queue($collection: String, $classId: ID, $skip: [ID!]) {
    reviewQueue(first: 4, collection: $collection, classId: $classId, skip: $skip) {
      ...Editable
    }
    reviewCount(collection: $collection, classId: $classId)
  }
`);

/** One doubtful record after another, with the next few already loaded. */
export function ReviewQueue({
  collection,
  classId,
  whenEmpty,
}: {
  collection?: string | null;
  classId?: string;
  whenEmpty?: ReactNode;
}): ReactNode {
  const [skipped, setSkipped] = useState<string[]>([]);
  const [approved, setApproved] = useState<{ id: string; classId: string | undefined }[]>([]);
  const { data, error, mutate } = useQuery(
    QUEUE,
    { collection, classId, skip: skipped },
    { keepPreviousData: true, revalidateOnFocus: false },
  );
  const waiting =
    data?.reviewQueue.filter(({ id }) => !skipped.includes(id) && !approved.some((done) => done.id === id)) ?? [];
  // Once someone has begun on a record it stays, whatever the queue does behind it.
  const [held, setHeld] = useState<(typeof waiting)[number]>();
  const record = held ?? waiting[0];
  const last = approved.at(-1);
  for (const { document } of waiting)
    if (document) preload(pageImage(document.id, document.titlePage ?? 1), { as: "image" });

  if (!data) return <Waiting error={error} />;
  const hold = (): void => setHeld(record);
  return (
    <div className="stack">
      {last?.classId && <Lesson classId={last.classId} after={last.id} onLearned={refresh} />}
      {!record && skipped.length > 0 && (
        <Empty
          title="Only those that you skipped are left"
          action={<button onClick={() => setSkipped([])}>Go through them again</button>}
        >
          {counted(data.reviewCount, "record")} still to review.
        </Empty>
      )}
      {!record &&
        skipped.length === 0 &&
        (whenEmpty ?? (
          <Empty
            title="Nothing needs review"
            action={
              <Link className="button" href="/work/imports">
                Import more
              </Link>
            }
          >
            Records come here when Recto is in doubt about them.
          </Empty>
        ))}
      {record && (
        <div
          onInput={hold}
          onPointerDownCapture={hold}
          onKeyDownCapture={({ altKey, code }) => altKey && code.startsWith("Digit") && hold()}
        >
          <RecordEditor
            key={`${record.id} ${record.version}`}
            record={record}
            approve="Approve and go on"
            onSkip={() => (setHeld(undefined), setSkipped([...skipped, record.id]))}
            onSaved={({ id, class: taught }, confirmed) => {
              if (!confirmed) return;
              setHeld(undefined);
              setApproved([...approved, { id, classId: taught?.id }]);
              void mutate();
            }}
          >
            <p className="quiet small">
              {counted(data.reviewCount, "record")} to review · {percent(record.confidence)} sure ·{" "}
              {record.class ? <Link href={`/work/classes/${record.class.id}`}>{record.class.name}</Link> : "One-off"} ·{" "}
              <Link href={`/work/records/${record.id}`}>History and more</Link>
            </p>
          </RecordEditor>
        </div>
      )}
    </div>
  );
}
