"use client";
import { type ReactNode, useState } from "react";
import { graphql } from "@/_lib/api";
import type { NameVariantsQuery, OperationInput } from "@/_lib/generated/graphql";
import { useQuery, useSettled } from "@/_lib/hooks";
import { counted, searchLink } from "@/_lib/words";
import { Applied } from "@/_ui/changes/changes";
import { OperationPlan, type Plan, planOperation } from "@/_ui/changes/operation-plan";
import { ActionButton } from "@/_ui/forms/form";
import { Input } from "@/_ui/forms/labelled";
import { Link } from "@/_ui/links/nav-link";
import { PageHead } from "@/_ui/page-head";
import { Empty, Waiting } from "@/_ui/states";

const VARIANTS = graphql(`
  query NameVariants($from: String) {
    nameVariants(first: 40, from: $from) {
      names {
        text
        count
      }
    }
  }
`);

export default function Names(): ReactNode {
  const [from, setFrom] = useState("");
  const [changeSetId, setChangeSetId] = useState<string>();
  const { data, error } = useQuery(VARIANTS, { from: useSettled(from) }, { keepPreviousData: true });
  return (
    <>
      <PageHead title="Name variants">
        Creators with the same family name and first initial. Untick any who is someone else, and choose the form to
        keep.
      </PageHead>
      <Input className="inline" label="Start at" value={from} onChange={({ target }) => setFrom(target.value)} />
      {changeSetId && <Applied key={changeSetId} id={changeSetId} />}
      {!data && <Waiting error={error} />}
      {data?.nameVariants.length === 0 && (
        <Empty title="No variants from here on">Every name is spelt in one way.</Empty>
      )}
      <div className="columns">
        {data?.nameVariants.map(({ names }) => (
          <Variants key={names[0]?.text} names={names} onMerged={setChangeSetId} />
        ))}
      </div>
    </>
  );
}

function Variants({
  names,
  onMerged,
}: {
  names: NameVariantsQuery["nameVariants"][number]["names"];
  onMerged(changeSetId: string): void;
}): ReactNode {
  const [others, setOthers] = useState<string[]>([]);
  const [plan, setPlan] = useState<Plan>();
  const same = names.filter(({ text }) => !others.includes(text));
  return (
    <div className="card stack tight">
      {names.map(({ text, count }) => {
        const values = same.flatMap((name) => (name.text === text ? [] : name.text));
        const operation: OperationInput = { kind: "UNIFY", field: "creator", values, with: text };
        const preview = async (): Promise<void> =>
          setPlan(await planOperation({ search: { filters: [{ facet: "creator", values }] } }, operation));
        return (
          <div key={text} className="row">
            <label className="check grow">
              <input
                type="checkbox"
                checked={!others.includes(text)}
                onChange={({ target }) => {
                  setOthers(target.checked ? others.filter((other) => other !== text) : [...others, text]);
                  setPlan(undefined);
                }}
              />
              {text}
            </label>
            <Link className="small" href={searchLink({ creator: text })}>
              {counted(count, "record")}
            </Link>
            <ActionButton className="small" disabled={others.includes(text) || values.length === 0} onClick={preview}>
              Keep this form
            </ActionButton>
          </div>
        );
      })}
      {plan && (
        <OperationPlan
          plan={plan}
          onApplied={(id) => {
            setPlan(undefined);
            onMerged(id);
          }}
        />
      )}
    </div>
  );
}
