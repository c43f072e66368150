import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { ask, graphql } from "@/_lib/api";
import { counted } from "@/_lib/words";
import { Form } from "@/_ui/forms/form";
import { Input } from "@/_ui/forms/labelled";
import { ClassSelect } from "../class-select";
import { LastDecision } from "../last-decision";
import { MoveForm } from "../move-form";
import { TitlePageForm } from "../title-page-form";

const RENAME = graphql(`
  mutation RenameClass($id: ID!, $name: String!) {
    renameClass(id: $id, name: $name) {
      id
    }
  }
`);
const MERGE = graphql(`
  mutation MergeClasses($keep: ID!, $other: ID!) {
    mergeClasses(keep: $keep, other: $other) {
      id
    }
  }
`);

export function Manage({
  id,
  name,
  ticked,
  onMoved,
}: {
  id: string;
  name: string;
  ticked: string[];
  onMoved(): void;
}): ReactNode {
  const router = useRouter();
  return (
    <section className="card stack">
      <h2>Manage this class</h2>
      <div className="columns">
        <MoveForm
          label={`Move ${counted(ticked.length, "ticked document")} to`}
          documentIds={ticked}
          from={id}
          onMoved={({ classId, isNew }) => {
            if (isNew) router.push(`/work/classes/${classId}`);
            onMoved();
          }}
        />
        <Form submit="Rename" inRow onSubmit={(value) => ask(RENAME, { id, name: value("name") })}>
          <Input key={name} label="Name" name="name" defaultValue={name} required />
        </Form>
        <Form submit="Merge" inRow onSubmit={(value) => ask(MERGE, { keep: id, other: value("other") })}>
          <ClassSelect label="Take in the documents of" name="other" except={id} />
        </Form>
        <TitlePageForm of={{ classId: id }} />
      </div>
      <LastDecision classId={id} />
    </section>
  );
}
