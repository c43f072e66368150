"use client";
import { graphql as graphqlLanguage } from "cm6-graphql";
import {
  buildClientSchema,
  getIntrospectionQuery,
  type GraphQLSchema,
  type IntrospectionQuery,
  printType,
} from "graphql";
import { type ReactNode, useMemo, useState } from "react";
import useSWR from "swr";
import { post } from "@/_lib/api";
import { CodeEditor } from "@/_ui/code/code-editor";
import { ActionButton } from "@/_ui/forms/form";
import { Select } from "@/_ui/forms/labelled";
import { Waiting } from "@/_ui/states";

const EXAMPLE =
  '{\n  search(query: "", first: 3) {\n    total\n    hits {\n      record { title creators date url }\n    }\n  }\n}\n';

const loadSchema = async (): Promise<GraphQLSchema> =>
  buildClientSchema((await post<{ data: IntrospectionQuery }>("/graphql", { query: getIntrospectionQuery() })).data);

export default function Explorer(): ReactNode {
  const { data: schema, error } = useSWR("schema", loadSchema, {
    revalidateOnFocus: false,
    compare: (a, b) => Boolean(a) === Boolean(b),
  });
  const language = useMemo(() => schema && graphqlLanguage(schema), [schema]);
  const [query, setQuery] = useState(EXAMPLE);
  const [answer, setAnswer] = useState("The answer will appear here.");
  const [typeName, setTypeName] = useState("Query");

  async function run(): Promise<void> {
    const response = await fetch("/graphql", {
      method: "POST",
      headers: { "content-type": "application/json" },
      body: JSON.stringify({ query }),
    });
    setAnswer(JSON.stringify(await response.json(), null, 2));
  }

  const type = schema?.getType(typeName);
  return (
    <div className="stack">
      <h1>API explorer</h1>
      <p className="quiet">
        Queries go to <code>/graphql</code>, as whoever is signed in. <kbd>Ctrl Space</kbd> completes.
      </p>
      {!schema || !language ? (
        <Waiting error={error} />
      ) : (
        <>
          <div className="columns">
            <div className="stack">
              <CodeEditor label="Query" value={query} onChange={setQuery} language={language} />
              <div>
                <ActionButton className="primary" onClick={run}>
                  Run
                </ActionButton>
              </div>
            </div>
            <pre className="card" aria-live="polite">
              {answer}
            </pre>
          </div>
          <Select
            label="Reference"
            className="inline"
            value={typeName}
            onChange={({ target }) => setTypeName(target.value)}
          >
            {Object.keys(schema.getTypeMap())
              .filter((name) => !name.startsWith("__"))
              .sort()
              .map((name) => (
                <option key={name}>{name}</option>
              ))}
          </Select>
          <pre className="card">{type && printType(type)}</pre>
        </>
      )}
    </div>
  );
}
