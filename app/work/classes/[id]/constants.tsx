import { type ReactNode, useState } from "react";
import { ask, graphql } from "@/_lib/api";
import type { PreviewConstantQuery } from "@/_lib/generated/graphql";
import { useQuery } from "@/_lib/hooks";
import { counted, labelOf } from "@/_lib/words";
import { Applied, PlannedChanges } from "@/_ui/changes/changes";
import { ActionButton, Form } from "@/_ui/forms/form";
import { Input, Options, Select } from "@/_ui/forms/labelled";

const CONSTANTS = graphql(`
  query Constants($id: ID!) {
    class(id: $id) {
      constants {
        field
        value
      }
    }
  }
`);
const PREVIEW = graphql(`
  query PreviewConstant($classId: ID!, $field: String!, $value: String) {
    previewConstant(classId: $classId, field: $field, value: $value) {
      count
      digest
      examples {
        ...Planned
      }
    }
  }
`);
const SET = graphql(`
  mutation SetConstant($classId: ID!, $field: String!, $value: String, $digest: String) {
    setConstant(classId: $classId, field: $field, value: $value, digest: $digest) {
      id
    }
  }
`);

type ConstantPlan = { field: string; value: string } & PreviewConstantQuery["previewConstant"];

/** The values that a person gives to a whole class, each after a preview. */
export function Constants({ classId }: { classId: string }): ReactNode {
  const constants = useQuery(CONSTANTS, { id: classId }).data?.class?.constants;
  const [plan, setPlan] = useState<ConstantPlan>();
  const [changeSetId, setChangeSetId] = useState<string>();

  async function preview(field: string, value: string): Promise<void> {
    setPlan(undefined);
    setPlan({ field, value, ...(await ask(PREVIEW, { classId, field, value })).previewConstant });
  }
  async function apply({ field, value, digest }: ConstantPlan): Promise<void> {
    setChangeSetId((await ask(SET, { classId, field, value, digest })).setConstant.id);
    setPlan(undefined);
  }

  if (!constants) return null;
  return (
    <section className="card stack" id="constants" aria-labelledby="constants-heading">
      <div>
        <h2 id="constants-heading">The same for the whole class</h2>
        <p className="quiet small">
          A constant goes to every record of this class, and to those that join it later. It outranks what a template
          reads, even one that a person wrote. Values that people have verified stay.
        </p>
      </div>
      {constants.map(
        ({ field, value }) =>
          value && (
            <div key={field} className="row">
              <p>
                <span className="quiet">{labelOf(field)}: </span>
                {value}
              </p>
              <ActionButton className="small" onClick={() => preview(field, "")}>
                Clear<span className="unseen"> {labelOf(field)}</span>…
              </ActionButton>
            </div>
          ),
      )}
      <div onChange={() => setPlan(undefined)}>
        <Form submit="Preview" onSubmit={(value) => preview(value("field"), value("value").trim())} inRow>
          <Select label="Field" name="field">
            <Options of={constants.map(({ field }) => [field, labelOf(field)])} />
          </Select>
          <Input label="Value" name="value" required />
        </Form>
      </div>
      {plan && (
        <>
          <div className="row">
            <ActionButton className="primary" onClick={() => apply(plan)}>
              {plan.value ? "Set" : "Clear"} it for the class
            </ActionButton>
            <output className="quiet small">{counted(plan.count, "record")} will change. It can be undone.</output>
          </div>
          <PlannedChanges planned={plan.examples} count={plan.count} />
        </>
      )}
      {changeSetId && <Applied key={changeSetId} id={changeSetId} />}
    </section>
  );
}
