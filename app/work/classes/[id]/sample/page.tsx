"use client";
import { useParams } from "next/navigation";
import { type ReactNode, useState } from "react";
import { preload } from "react-dom";
import { ask, graphql } from "@/_lib/api";
import { MAIN_FIELDS, textsOf, valuesOf } from "@/_lib/fields";
import { useKeys, useQuery } from "@/_lib/hooks";
import { counted, labelOf } from "@/_lib/words";
import { Applied } from "@/_ui/changes";
import { Act } from "@/_ui/form";
import { Link } from "@/_ui/nav-link";
import { pageImage, Sheet } from "@/_ui/sheet";
import { Empty, Waiting } from "@/_ui/states";
import { errorBound } from "./bound";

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

export default function Sample(): ReactNode {
  const { id } = useParams<{ id: string }>();
  const [seed] = useState(() => String(Math.random()));
  const [approval, setApproval] = useState<string>();
  const { data, error } = useQuery(SAMPLE, approval ? null : { id, size: SAMPLE_SIZE, seed }, {
    revalidateOnFocus: false,
  });
  const [verdicts, setVerdicts] = useState<boolean[]>([]);
  const sample = data?.class?.sample ?? [];
  const [record, next] = sample.slice(verdicts.length);
  function judge(isRight: boolean): void {
    if (record) setVerdicts([...verdicts, isRight]);
  }
  useKeys(({ key, ctrlKey, metaKey }) => {
    if (!ctrlKey && !metaKey && (key === "r" || key === "w")) judge(key === "r");
  });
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
  const wrong = sample.filter((_, at) => verdicts[at] === false);
  const isAll = !record && sample.length < SAMPLE_SIZE;
  const bound = isAll
    ? "That was every record still to approve."
    : `With 95% confidence, under ${Math.ceil(100 * errorBound(verdicts.length, wrong.length))}% of the class is wrong.`;
  const page = record?.document?.titlePage ?? 1;
  return (
    <div className="spread">
      <div>
        {record?.document && (
          <Sheet
            document={record.document}
            page={page}
            overlays={MAIN_FIELDS.flatMap((name) => valuesOf(record, name)).flatMap(({ box, page: on }) =>
              box && on === page ? { box, kind: "outline" as const } : [],
            )}
          />
        )}
      </div>
      <div className="stack stays">
        {record && (
          <>
            <dl className="facts">
              {MAIN_FIELDS.slice(0, 5).map((name) => (
                <div key={name}>
                  <dt>{labelOf(name)}</dt>
                  <dd>{textsOf(record, name).join("; ") || "–"}</dd>
                </div>
              ))}
            </dl>
            <div className="row">
              <button onClick={() => judge(true)}>
                Right <kbd>R</kbd>
              </button>
              <button onClick={() => judge(false)}>
                Wrong <kbd>W</kbd>
              </button>
            </div>
          </>
        )}
        <div className="card stack">
          <progress aria-label="Records checked" value={verdicts.length} max={sample.length} />
          <output>
            {verdicts.length === 0
              ? `These ${counted(sample.length, "record")} are drawn at random. Say of each whether it is right.`
              : `${verdicts.length} of ${sample.length} checked, ${wrong.length} wrong. ${bound}`}
          </output>
          {wrong.map(({ id: wrongId, title }) => (
            <Link key={wrongId} href={`/work/records/${wrongId}`} target="_blank">
              Correct “{title ?? "Untitled"}”
            </Link>
          ))}
          <div className="row">
            <Act
              className="primary"
              disabled={verdicts.length === 0}
              onClick={async () =>
                setApproval((await ask(APPROVE, { id, wrong: wrong.map((one) => one.id) })).approveClass.id)
              }
            >
              {wrong.length > 0 ? "Approve the rest of the class" : "Approve the whole class"}
            </Act>
            <span className="quiet small">{wrong.length > 0 && "The wrong ones go to review. "}It can be undone.</span>
          </div>
        </div>
      </div>
    </div>
  );
}
