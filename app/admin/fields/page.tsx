"use client";
import type { ReactNode } from "react";
import { ask, graphql } from "@/_lib/api";
import type { OwnFieldFragment } from "@/_lib/generated/graphql";
import { LIVE, useQuery } from "@/_lib/hooks";
import { counted, searchLink } from "@/_lib/words";
import { ActionButton } from "@/_ui/forms/form";
import { Link } from "@/_ui/links/nav-link";
import { Waiting } from "@/_ui/states";
import { TYPES } from "./boxes";
import { FieldForm, NewField, UPDATE } from "./forms";

const OWN_FIELDS = graphql(`
  query OwnFields {
    ownFields {
      ...OwnField
    }
    fieldDefinitions {
      name
      origin
    }
  }
`);

export default function Fields(): ReactNode {
  const { data, error } = useQuery(OWN_FIELDS, undefined, LIVE);
  const undefinedNames = data?.fieldDefinitions.filter(({ origin }) => origin === "UNDEFINED").map(({ name }) => name);
  return (
    <>
      <h1>Fields</h1>
      <p className="quiet">
        Add what your records need beyond the built-in fields, such as a project code or a date for review. It appears
        in the editor, bulk changes, search, spreadsheets and templates.
      </p>
      {!data && <Waiting error={error} />}
      {data?.ownFields.map((field) => (
        <Field key={field.definition.name} field={field} />
      ))}
      {data && <NewField isFirst={data.ownFields.length === 0} undefinedNames={undefinedNames ?? []} />}
    </>
  );
}

function Field({ field }: { field: OwnFieldFragment }): ReactNode {
  const { name, label, type, retired, required } = field.definition;
  const question = `Retire “${label}”? It will take no new values. Records keep theirs, and you can bring it back.`;
  return (
    <details className="card">
      <summary>
        <b>{label}</b> · {TYPES[type]} · {counted(field.recordCount, "record")}{" "}
        <span className={field.definition.public ? "badge good" : "badge"}>
          {field.definition.public ? "Public" : "Internal"}
        </span>{" "}
        {retired ? <span className="badge doubt">Retired</span> : required && <span className="badge">Required</span>}{" "}
        {field.following && <span className="quiet small">Its records are following…</span>}
      </summary>
      <div className="stack">
        <p className="quiet small">
          Its name in searches, templates and the API is <code>{name}</code>. Its column is <code>field.{name}</code>.
        </p>
        <FieldForm field={field} />
        <div className="row apart">
          <div className="row">
            <Link href={searchLink({ q: `has:${name}` })}>Records that have it</Link>
            <Link href={searchLink({ q: `lacks:${name}` })}>Records that lack it</Link>
          </div>
          <ActionButton
            confirm={retired ? undefined : question}
            onClick={() => ask(UPDATE, { name, input: { retired: !retired }, version: field.version })}
          >
            {retired ? "Bring it back" : "Retire it"}
          </ActionButton>
        </div>
      </div>
    </details>
  );
}
