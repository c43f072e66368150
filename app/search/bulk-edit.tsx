"use client";
import { type ReactNode, useState, useSyncExternalStore } from "react";
import { ask, graphql } from "@/_lib/api";
import type { Definition } from "@/_lib/definitions";
import { linesOf } from "@/_lib/fields";
import type { Decision, OperationKind, SearchInput, SelectionInput } from "@/_lib/generated/graphql";
import { useFields } from "@/_lib/use-fields";
import { counted } from "@/_lib/words";
import { Applied } from "@/_ui/changes";
import { CollectionSelect } from "@/_ui/collection-select";
import { Act, Form } from "@/_ui/form";
import { Input, Labelled } from "@/_ui/labelled";
import { OperationPlan, type Plan, planOperation } from "@/_ui/operation-plan";

const DECIDE = graphql(`
  mutation DecideRecords($selection: SelectionInput!, $state: Decision!) {
    decideRecords(selection: $selection, state: $state) {
      id
    }
  }
`);

const KINDS: Partial<Record<OperationKind, string>> = {
  SET: "Set a field",
  ADD: "Add values",
  REMOVE: "Remove values",
  REPLACE: "Find and replace",
  MOVE: "Move to a collection",
};
const DECISIONS: Record<Decision, string> = {
  APPROVED: "Approve",
  NEEDS_REVIEW: "Send to review",
  WITHDRAWN: "Withdraw",
};

const GROUPS: Record<string, Definition["origin"][]> = {
  "This library's own": ["ADMIN", "UNDEFINED"],
  "Of listings": ["ONTOLOGY"],
};

function FieldOptions({ fields }: { fields: Definition[] }): ReactNode {
  return fields.map(({ name, label, retired }) => (
    <option key={name} value={name}>
      {retired ? `${label} (retired)` : label}
    </option>
  ));
}

/** An admin's list takes nothing else, so it is told. */
function Choices({ field: { label, origin, choices } }: { field: Definition }): ReactNode {
  if (origin !== "ADMIN" || choices.length === 0) return null;
  return (
    <p className="quiet small">
      The choices of {label} are {choices.map(({ value }) => value).join("; ")}.
    </p>
  );
}

function watchTicks(notify: () => void): () => void {
  document.addEventListener("change", notify);
  return () => document.removeEventListener("change", notify);
}

/** The list of hits is rendered on the server, so its ticks are read from the page. */
const tickedIds = (): string =>
  [...document.querySelectorAll<HTMLInputElement>("[name=selected]:checked")].map(({ value }) => value).join(" ");

export function BulkEdit({ search, total }: { search: SearchInput; total: number }): ReactNode {
  const ids = useSyncExternalStore(watchTicks, tickedIds, () => "")
    .split(" ")
    .filter(Boolean);
  const selection: SelectionInput = ids.length > 0 ? { ids } : { search };
  const fields = useFields();
  const [field, setField] = useState("publisher");
  const [kind, setKind] = useState<OperationKind>("SET");
  const [plan, setPlan] = useState<Plan>();
  const [changeSetId, setChangeSetId] = useState<string>();
  const which =
    ids.length > 0 ? `the ${counted(ids.length, "ticked record")}` : `all ${counted(total, "record")} of this search`;

  async function preview(value: (name: string) => string): Promise<void> {
    const operation = {
      kind,
      field: value("field"),
      values: linesOf(value("values")),
      find: value("find"),
      with: value("with"),
      collection: value("collection"),
    };
    setPlan(await planOperation(selection, operation));
  }

  function applied(id: string): void {
    setPlan(undefined);
    setChangeSetId(id);
  }

  const outcome = changeSetId && <Applied key={changeSetId} id={changeSetId} />;
  if (total === 0) return <div className="card stack">{outcome || <p>This search has no records to change.</p>}</div>;
  return (
    <div className="card stack">
      <div className="row">
        <p className="grow">For {which}</p>
        {Object.entries(DECISIONS).map(([state, label]) => (
          <Act
            key={state}
            className="small"
            confirm={`${label} ${which}?`}
            onClick={async () =>
              setChangeSetId((await ask(DECIDE, { selection, state: state as Decision })).decideRecords.id)
            }
          >
            {label}
          </Act>
        ))}
      </div>
      <div onChange={() => setPlan(undefined)}>
        <Form submit="Preview" onSubmit={preview} inRow>
          <Labelled label="Change">
            <select value={kind} onChange={({ target }) => setKind(target.value as OperationKind)}>
              {Object.entries(KINDS).map(([value, label]) => (
                <option key={value} value={value}>
                  {label}
                </option>
              ))}
            </select>
          </Labelled>
          {kind === "MOVE" ? (
            <CollectionSelect />
          ) : (
            <Labelled label="Field">
              <select name="field" value={field} onChange={({ target }) => setField(target.value)}>
                <FieldOptions fields={fields.readable} />
                {Object.entries(GROUPS).map(([label, origins]) => {
                  const some = [...fields.all, ...fields.retired].filter(({ origin }) => origins.includes(origin));
                  return (
                    some.length > 0 && (
                      <optgroup key={label} label={label}>
                        <FieldOptions fields={some} />
                      </optgroup>
                    )
                  );
                })}
              </select>
            </Labelled>
          )}
          {kind === "REPLACE" && (
            <>
              <Input label="Find" name="find" required />
              <Input label="Replace with" name="with" />
            </>
          )}
          {kind !== "REPLACE" && kind !== "MOVE" && (
            <Labelled label="Values, one on a line">
              <textarea name="values" rows={1} />
            </Labelled>
          )}
        </Form>
      </div>
      {kind !== "MOVE" && <Choices field={fields.of(field)} />}
      {/* A preview is of the change and the records as they were chosen then. */}
      {plan && JSON.stringify(plan.selection) === JSON.stringify(selection) && (
        <OperationPlan plan={plan} onApplied={applied} />
      )}
      {outcome}
    </div>
  );
}
