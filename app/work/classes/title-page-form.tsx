import { type ReactNode, useState } from "react";
import { ask, graphql } from "@/_lib/api";
import { counted } from "@/_lib/words";
import { Form } from "@/_ui/forms/form";
import { Input } from "@/_ui/forms/labelled";

const SET = graphql(`
  mutation SetTitlePage($documentId: ID, $classId: ID, $page: Int!) {
    setTitlePage(documentId: $documentId, classId: $classId, page: $page)
  }
`);

export function TitlePageForm({ of }: { of: { documentId: string } | { classId: string } }): ReactNode {
  const [count, setCount] = useState(0);
  return (
    <Form
      submit="Set the title page"
      inRow
      done={`${counted(count, "document")} will be read again in a moment.`}
      onSubmit={async (value) => setCount((await ask(SET, { ...of, page: Number(value("page")) })).setTitlePage)}
    >
      <Input label="The title page is page" name="page" type="number" min={1} required />
    </Form>
  );
}
