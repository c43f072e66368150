import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { ask, graphql } from "@/_lib/api";
import type { Definition } from "@/_lib/definitions";
import { linesOf } from "@/_lib/fields";
import type { Decision, OperationKind } from "@/_lib/generated/graphql";
import { useFields } from "@/_lib/use-fields";
import { counted } from "@/_lib/words";
import { Applied } from "@/_ui/changes/changes";
import { OperationPlan, type Plan, planOperation } from "@/_ui/changes/operation-plan";
import { CollectionSelect } from "@/_ui/forms/collection-select";
import { ActionButton, Form } from "@/_ui/forms/form";
import { Input, Options, Select, TextArea } from "@/_ui/forms/labelled";
import { TextButton } from "@/_ui/text-button";
import { type Scope, useScope, type WholeSearch } from "./bulk-scope";
import { type Tickable, useTicks } from "./ticks";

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
  return <Options of={fields.map(({ name, label, retired }) => [name, retired ? `${label} (retired)` : label])} />;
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

export function BulkEdit(whole: WholeSearch): ReactNode {
  const { scope, choice, clear } = useScope(whole);
  const ticks = useTicks();
  const [last, setLast] = useState<{ changeSetId: string; searchKey: string; ticked: Tickable[] }>();

  function applied(changeSetId: string): void {
    setLast({ changeSetId, searchKey: ticks.searchKey, ticked: ticks.ticked });
    // The change may alter what the search finds, and the next one must not reach any records unseen.
    clear();
  }

  const canTickAgain = last?.searchKey === ticks.searchKey && last.ticked.length > 0 && ticks.ticked.length === 0;
  return (
    <div className="card stack">
      {choice}
      {!scope && <p className="quiet small">Tick some records, or choose the whole search.</p>}
      <Decisions scope={scope} shown={whole} onApplied={applied} />
      <Operation scope={scope} onApplied={applied} />
      {last && <Applied key={last.changeSetId} id={last.changeSetId} />}
      {canTickAgain && (
        <p className="small">
          <TextButton onClick={() => ticks.set(last.ticked, true)}>
            Tick the same {counted(last.ticked.length, "record")} again
          </TextButton>
        </p>
      )}
    </div>
  );
}

interface ChangeProps {
  scope: Scope | undefined;
  onApplied(changeSetId: string): void;
}

function Decisions({ scope, shown, onApplied }: ChangeProps & { shown: WholeSearch }): ReactNode {
  const router = useRouter();
  // A decision has no preview, so it is held to the total that was shown.
  const isUncounted = Boolean(scope?.selection.search) && !shown.totalIsExact;
  async function decide(state: Decision): Promise<void> {
    if (!scope) return;
    const selection = scope.selection.search ? { ...scope.selection, expected: shown.total } : scope.selection;
    try {
      onApplied((await ask(DECIDE, { selection, state })).decideRecords.id);
    } catch (error) {
      router.refresh();
      throw error;
    }
  }
  return (
    <div className="row">
      {Object.entries(DECISIONS).map(([state, label]) => (
        <ActionButton
          key={state}
          className="small"
          disabled={!scope || isUncounted}
          confirm={`${label}: ${scope?.description}?`}
          onClick={() => decide(state as Decision)}
        >
          {label}
        </ActionButton>
      ))}
      {isUncounted && (
        <span className="quiet small">These need an exact total. Narrow the search, or tick the records.</span>
      )}
    </div>
  );
}

function Operation({ scope, onApplied }: ChangeProps): ReactNode {
  const fields = useFields();
  const [field, setField] = useState("publisher");
  const [kind, setKind] = useState<OperationKind>("SET");
  const [plan, setPlan] = useState<Plan>();

  async function preview(value: (name: string) => string): Promise<void> {
    if (!scope) throw new Error("First choose the records to change.");
    const operation = {
      kind,
      field: value("field"),
      values: linesOf(value("values")),
      find: value("find"),
      with: value("with"),
      collection: value("collection"),
    };
    setPlan(await planOperation(scope.selection, operation));
  }

  function applied(id: string): void {
    setPlan(undefined);
    onApplied(id);
  }

  return (
    <>
      <div onChange={() => setPlan(undefined)}>
        <Form submit="Preview" onSubmit={preview} inRow>
          <Select label="Change" value={kind} onChange={({ target }) => setKind(target.value as OperationKind)}>
            <Options of={Object.entries(KINDS)} />
          </Select>
          {kind === "MOVE" ? (
            <CollectionSelect />
          ) : (
            <Select label="Field" name="field" value={field} onChange={({ target }) => setField(target.value)}>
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
            </Select>
          )}
          {kind === "REPLACE" && (
            <>
              <Input label="Find" name="find" required />
              <Input label="Replace with" name="with" />
            </>
          )}
          {kind !== "REPLACE" && kind !== "MOVE" && <TextArea label="Values, one on a line" name="values" rows={1} />}
        </Form>
      </div>
      {kind !== "MOVE" && <Choices field={fields.of(field)} />}
      {/* A preview is of the change and the records as they were chosen then. */}
      {plan && JSON.stringify(plan.selection) === JSON.stringify(scope?.selection) && (
        <OperationPlan plan={plan} onApplied={applied} />
      )}
    </>
  );
}
