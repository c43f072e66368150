"use client";
import { type ReactNode, useState } from "react";
import { ask, graphql } from "@/_lib/api";
import { counted } from "@/_lib/words";
import { Form } from "@/_ui/form";
import { Input } from "@/_ui/labelled";

const SET = graphql(`
  mutation SetTitlePage($documentId: ID, $classId: ID, $page: Int!) {
    setTitlePage(documentId: $documentId, classId: $classId, page: $page)
  }
`);

export function TitlePageForm({ of }: { of: { documentId: string } | { classId: string } }): ReactNode {
  const [count, setCount] = useState<number>();
  return (
    <div className="stack tight">
      <Form
        submit="Set the title page"
        inRow
        onSubmit={async (value) => setCount((await ask(SET, { ...of, page: Number(value("page")) })).setTitlePage)}
      >
        <Input label="The title page is page" name="page" type="number" min={1} required />
      </Form>
      {count !== undefined && (
        <output className="notice good">{counted(count, "document")} will be read again in a moment.</output>
      )}
    </div>
  );
}
