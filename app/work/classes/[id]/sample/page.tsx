"use client";
import { useParams } from "next/navigation";
import { type ReactNode, useState } from "react";
import { preload } from "react-dom";
import { ask, graphql } from "@/_lib/api";
import { MAIN_FIELDS, textsOf, valuesOf } from "@/_lib/fields";
import type { EditableFragment } from "@/_lib/generated/graphql";
import { dropSecondClick, useGlance } from "@/_lib/glance";
import { useKeys, useQuery } from "@/_lib/hooks";
import { counted, labelOf } from "@/_lib/words";
import { Applied } from "@/_ui/changes/changes";
import { pageImage } from "@/_ui/documents/page-picture";
import { PageView } from "@/_ui/documents/page-view";
import { ActionButton } from "@/_ui/forms/form";
import { Link } from "@/_ui/links/nav-link";
import { Empty, Waiting } from "@/_ui/states";
import { errorBound } from "./bound";
import { useCheck } from "./verdicts";

const SAMPLE = graphql(`
  query Sample($id: ID!, $size: Int!, $seed: String!) {
    class(id: $id) {
      sample(first: $size, seed: $seed) {
        ...Editable
      }
    }
  }
`);
const APPROVE = graphql(`
  mutation ApproveClass($id: ID!, $wrong: [ID!]) {
    approveClass(id: $id, wrong: $wrong) {
      id
    }
  }
`);

/** With none wrong, so many bound the error below 5%. */
const SAMPLE_SIZE = 60;

/** Longer than the pause between two presses of one slip. */
const GLANCE_MS = 500;

const valuesIn = (record: EditableFragment): string => JSON.stringify(MAIN_FIELDS.map((name) => textsOf(record, name)));

export default function Sample(): ReactNode {
  const { id } = useParams<{ id: string }>();
  const { seed, verdicts: given, setVerdicts } = useCheck(id);
  const [approval, setApproval] = useState<string>();
  const { data, error } = useQuery(SAMPLE, approval ? null : { id, size: SAMPLE_SIZE, seed });
  const sample = data?.class?.sample ?? [];
  // A record that has been read anew since it was found right is asked about again.
  const verdicts = given.filter(({ id: judged, isRight, values }) => {
    const member = sample.find((one) => one.id === judged);
    return !isRight || !member || valuesIn(member) === values;
  });
  const unchecked = sample.filter((one) => !verdicts.some((verdict) => verdict.id === one.id));
  const [record, next] = unchecked;
  const glance = useGlance(record && record.id + valuesIn(record), { ms: GLANCE_MS, replaces: false });
  function judge(isRight: boolean): void {
    if (record && glance.allows())
      setVerdicts([...verdicts, { id: record.id, title: record.title, isRight, values: valuesIn(record) }]);
  }
  const takeBack = (): void => setVerdicts(verdicts.slice(0, -1));
  useKeys(({ key, ctrlKey, metaKey, altKey }) => {
    if (ctrlKey || metaKey || altKey) return;
    const letter = key.toLowerCase();
    if (letter === "r" || letter === "w") judge(letter === "r");
    else if (key === "Backspace") takeBack();
  });
  async function approve(wrong: string[]): Promise<void> {
    setApproval((await ask(APPROVE, { id, wrong })).approveClass.id);
    setVerdicts([]);
  }
  if (next?.document) preload(pageImage(next.document.id, next.document.titlePage ?? 1), { as: "image" });

  if (approval) return <Applied id={approval} />;
  if (!data) return <Waiting error={error} />;
  if (sample.length === 0)
    return (
      <Empty title="Nothing is left to approve by sample">
        New documents of its kind will appear here. Records that bear a stamp, or that a person sent to review, are
        approved one by one.
      </Empty>
    );
  const wrong = verdicts.filter(({ isRight }) => !isRight);
  const total = verdicts.length + unchecked.length;
  const isAll = !record && sample.length < SAMPLE_SIZE;
  const bound = isAll
    ? "That was every record still to approve."
    : `With 95% confidence, under ${Math.ceil(100 * errorBound(verdicts.length, wrong.length))}% of the class is wrong.`;
  const page = record?.document?.titlePage ?? 1;
  return (
    <div className="spread" onClickCapture={dropSecondClick}>
      <div className="stays">
        {record?.document && (
          <PageView
            document={record.document}
            page={page}
            overlays={MAIN_FIELDS.flatMap((name) => valuesOf(record, name)).flatMap(({ box, page: on }) =>
              box && on === page ? { box, kind: "outline" as const } : [],
            )}
          />
        )}
      </div>
      <div className="stack">
        {/* Above the values, whose length varies, so that the buttons stay where they are. */}
        <div className="row">
          <button aria-disabled={!record || !glance.isSeen} onClick={() => judge(true)}>
            Right <kbd>R</kbd>
          </button>
          <button aria-disabled={!record || !glance.isSeen} onClick={() => judge(false)}>
            Wrong <kbd>W</kbd>
          </button>
          <button aria-disabled={verdicts.length === 0} onClick={takeBack}>
            Take back <kbd>Backspace</kbd>
          </button>
          {glance.wasHasty && <output className="quiet small">Look at this one first.</output>}
        </div>
        {record && (
          <dl className="facts">
            {MAIN_FIELDS.map((name) => (
              <div key={name}>
                <dt>{labelOf(name)}</dt>
                <dd>{textsOf(record, name).join("; ") || "–"}</dd>
              </div>
            ))}
          </dl>
        )}
        <div className="card stack">
          <progress aria-label="Records checked" value={verdicts.length} max={total} />
          <output>
            {verdicts.length === 0
              ? `These ${counted(sample.length, "record")} are drawn at random. Say of each whether it is right.`
              : `${verdicts.length} of ${total} checked, ${wrong.length} wrong. ${bound}`}
          </output>
          {wrong.map(({ id: wrongId, title }) => (
            <Link key={wrongId} href={`/work/records/${wrongId}`} target="_blank">
              Correct “{title ?? "Untitled"}”
            </Link>
          ))}
          <div className="row">
            <ActionButton
              className="primary"
              disabled={verdicts.length === 0}
              onClick={() => approve(wrong.map((one) => one.id))}
            >
              {wrong.length > 0 ? "Approve the rest of the class" : "Approve the whole class"}
            </ActionButton>
            <span className="quiet small">{wrong.length > 0 && "The wrong ones go to review. "}It can be undone.</span>
          </div>
        </div>
      </div>
    </div>
  );
}
