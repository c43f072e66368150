import "./search.css";
import type { Metadata } from "next";
import type { ReactNode } from "react";
import { ApiError } from "@/_lib/api";
import type { Definition } from "@/_lib/definitions";
import { libraryFields, type PageProps, toSearchParams } from "@/_lib/server";
import { Link } from "@/_ui/links/nav-link";
import { Empty } from "@/_ui/states";
import { FieldForm, type SearchedField } from "./_query/field-form";
import { QueryBox } from "./_query/query-box";
import { Tips } from "./_query/tips";
import { loadHits } from "./load";
import { Results } from "./results";
import { stateOf } from "./state";

export const metadata: Metadata = { title: "Search", robots: { index: false } };

/** A link holds a record's id, and the date is asked for by its years. */
function searched(fields: Definition[]): SearchedField[] {
  return fields
    .filter(({ name, type }) => type !== "RECORD" && name !== "date")
    .map(({ name, label }) => ({ name, label }));
}

export default async function SearchPage({ searchParams }: PageProps): Promise<ReactNode> {
  const parameters = toSearchParams(await searchParams);
  // Nearly every address is sound, so the search does not wait for the fields that tell whether it is.
  const [fields, asAsked] = await Promise.all([libraryFields(), loadHits(stateOf(parameters))]);
  const state = stateOf(parameters, fields);
  const answer = state.ignored.length === 0 ? asAsked : await loadHits(state);
  const ofListings = fields.all.filter(({ origin }) => origin === "ONTOLOGY" || origin === "UNDEFINED");
  return (
    <div className="stack">
      <h1 className="unseen">Search</h1>
      <QueryBox />
      <div className="row small search-aids">
        <FieldForm
          own={searched(fields.own)}
          groups={{ "Of any record": searched(fields.readable), "Of listings": searched(ofListings) }}
        />
        <Tips />
      </div>
      {answer instanceof ApiError ? (
        <Empty title="That search cannot be made" action={<Link href="/search">Start again</Link>}>
          {answer.message}
        </Empty>
      ) : (
        <Results state={state} answer={answer} parameters={parameters} fields={fields} />
      )}
    </div>
  );
}
