import { type ReactNode, useEffect, useState } from "react";
import { preload } from "react-dom";
import { graphql } from "@/_lib/api";
import type { EditableFragment } from "@/_lib/generated/graphql";
import { LIVE, refresh, useQuery } from "@/_lib/hooks";
import { counted, percent } from "@/_lib/words";
import { pageImage } from "@/_ui/documents/page-picture";
import { ButtonLink, Link } from "@/_ui/links/nav-link";
import { Empty, Waiting } from "@/_ui/states";
import { LessonNotice } from "./lesson";
import { type EditorProps, GLANCE_MS, RecordEditor } from "./record-editor";
import { LATEST } from "./save";
import { recordLeftIn } from "./values/draft";
import { openingOf } from "./values/typed";

const QUEUE = graphql(`
  query Queue($collection: String, $classId: ID, $skip: [ID!]) {
    reviewQueue(first: 4, collection: $collection, classId: $classId, skip: $skip) {
      ...Editable
    }
    reviewCount(collection: $collection, classId: $classId)
  }
`);

const keyOf = ({ id, version }: EditableFragment): string => `${id} ${version}`;

/** A record may leave the queue while it is on the screen, so its editor asks for its news by itself. */
function WatchedEditor({ record, ...editor }: EditorProps): ReactNode {
  const latest = useQuery(LATEST, editor.hidden ? null : { id: record.id }, LIVE).data?.record;
  const isNewer = latest?.id === record.id && latest.version > record.version;
  return <RecordEditor record={isNewer ? latest : record} {...editor} />;
}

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
  const [approved, setApproved] = useState<{ id: string; version: number; classId: string | undefined }[]>([]);
  const { data, error, mutate } = useQuery(
    QUEUE,
    { collection, classId, skip: skipped },
    { ...LIVE, keepPreviousData: true },
  );
  // The next record shows while an approval is saved. One that is refused comes back, with what was typed.
  const [sent, setSent] = useState<{ record: EditableFragment; isRefused: boolean }[]>([]);
  // One whose approval has been undone is back in a later version.
  const isPassed = ({ id, version }: EditableFragment): boolean =>
    skipped.includes(id) ||
    sent.some((one) => one.record.id === id) ||
    approved.some((one) => one.id === id && one.version >= version);
  const waiting = data?.reviewQueue.filter((one) => !isPassed(one)) ?? [];
  const queue = JSON.stringify([collection, classId]);
  // Once someone has begun on a record it stays, whatever the queue does behind it, and is there when they come back.
  const [held, setHeld] = useState(() => recordLeftIn(queue));
  // After a glance the reviewer is reading it. To swap it then could have them confirm one that they never saw.
  const [seen, setSeen] = useState<EditableFragment>();
  // The glance may end in the very moment in which its record is passed.
  const next = held ?? (seen && !isPassed(seen) && waiting.length > 0 ? seen : waiting[0]);
  const record = sent.find(({ isRefused }) => isRefused)?.record ?? next;
  const [firstKey, setFirstKey] = useState<string>();
  if (record && firstKey === undefined) setFirstKey(keyOf(record));
  const last = approved.at(-1);
  for (const one of waiting)
    if (one.document) preload(pageImage(one.document.id, openingOf(one).page), { as: "image" });
  useEffect(() => {
    const timer = record === next ? setTimeout(() => setSeen(next), GLANCE_MS) : undefined;
    return () => clearTimeout(timer);
  }, [record, next]);

  if (!data) return <Waiting error={error} />;
  function hold(): void {
    if (record === next) setHeld(record);
  }
  /** Lets go of a record. `stillSent` keeps its editor, while its approval is under way or has been refused. */
  function leave({ id }: EditableFragment, stillSent: typeof sent = []): void {
    for (const release of [setHeld, setSeen]) release((one) => (one?.id === id ? undefined : one));
    setSent((all) => [...all.filter((one) => one.record.id !== id), ...stillSent]);
  }
  // Either way another record comes forward. It is read from its title, under what the last one taught.
  function skip(open: EditableFragment): void {
    leave(open);
    setSkipped([...skipped, open.id]);
    scrollTo({ top: 0 });
  }
  function approving(open: EditableFragment, isUnderWay: boolean): void {
    leave(open, [{ record: open, isRefused: !isUnderWay }]);
    scrollTo({ top: 0 });
  }
  const isEmpty = !record && sent.length === 0;
  return (
    <div className="stack">
      {last?.classId && <LessonNotice classId={last.classId} after={last.id} onLearned={refresh} />}
      {!record && !isEmpty && <Waiting />}
      {isEmpty && skipped.length > 0 && (
        <Empty
          title="Only those that you skipped are left"
          action={<button onClick={() => setSkipped([])}>Go through them again</button>}
        >
          {counted(data.reviewCount, "record")} still to review.
        </Empty>
      )}
      {isEmpty &&
        skipped.length === 0 &&
        (whenEmpty ?? (
          <Empty title="Nothing needs review" action={<ButtonLink href="/work/imports">Import more</ButtonLink>}>
            Records come here when Recto is in doubt about them.
          </Empty>
        ))}
      <div
        onInput={hold}
        onPointerDownCapture={hold}
        onKeyDownCapture={({ altKey, code }) => altKey && code !== "KeyN" && !code.startsWith("Alt") && hold()}
      >
        {[...sent.map((one) => one.record), ...(next ? [next] : [])].map((open) => (
          <WatchedEditor
            key={keyOf(open)}
            replaces={keyOf(open) !== firstKey}
            record={open}
            queue={queue}
            hidden={open !== record}
            approve="Approve and go on"
            onSkip={() => skip(open)}
            onApproving={(isUnderWay) => approving(open, isUnderWay)}
            onSaved={({ id, version, class: taught }, confirmed) => {
              if (!confirmed) return;
              setApproved((all) => [...all, { id, version, classId: taught?.id }]);
              leave(open);
              void mutate();
            }}
          >
            <p className="quiet small">
              {counted(data.reviewCount, "record")} to review · {percent(open.confidence)} confidence ·{" "}
              {open.class ? <Link href={`/work/classes/${open.class.id}`}>{open.class.name}</Link> : "One-off"} ·{" "}
              <Link href={`/work/records/${open.id}`}>History and more</Link>
            </p>
          </WatchedEditor>
        ))}
      </div>
    </div>
  );
}
