"use client";
import type { ReactNode } from "react";
import { ask, graphql } from "@/_lib/api";
import { useQuery } from "@/_lib/hooks";
import { useFields } from "@/_lib/use-fields";
import { counted } from "@/_lib/words";
import { ExportLinks } from "@/_ui/links/export-links";
import { Link } from "@/_ui/links/nav-link";
import { PageHead } from "@/_ui/page-head";
import { Waiting } from "@/_ui/states";
import { ManageList, ManageSearch } from "./manage";
import { NameForm } from "./name-form";
import { CREATE_LIST } from "./requests";

const MINE = graphql(`
  query MyLists {
    myLists {
      id
      name
      size
    }
    mySavedSearches {
      id
      name
      parameters
    }
  }
`);

export default function MyLists(): ReactNode {
  const { data, error } = useQuery(MINE);
  if (!data) return <Waiting error={error} />;
  const { myLists, mySavedSearches } = data;
  return (
    <>
      <PageHead title="My lists">Only you see your lists and saved searches.</PageHead>
      <div className="columns kept">
        <section className="stack">
          <h2>Lists of records</h2>
          {myLists.length === 0 && (
            <p className="quiet">
              You have none yet. Choose “Add to a list” on a record's page, or tick some hits of a{" "}
              <Link href="/search">search</Link>.
            </p>
          )}
          {myLists.map((list) => (
            <article key={list.id} className="card row apart">
              <div className="grow">
                <h3>
                  <Link href={`/lists/${list.id}`}>{list.name}</Link>
                </h3>
                <p className="quiet small">{counted(list.size, "record")}</p>
              </div>
              <ManageList list={list} />
            </article>
          ))}
          <NameForm label="A new list" submit="Make it" onSubmit={(name) => ask(CREATE_LIST, { name })} />
        </section>
        <section className="stack">
          <h2>Saved searches</h2>
          {mySavedSearches.length === 0 && (
            <p className="quiet">
              You have none yet. Make a <Link href="/search">search</Link>, and choose “Save this search”.
            </p>
          )}
          {mySavedSearches.map((search) => (
            <article key={search.id} className="card stack tight">
              <div className="row apart">
                <div className="grow">
                  <h3>
                    <Link href={`/search?${search.parameters}`}>{search.name}</Link>
                  </h3>
                  <Question parameters={new URLSearchParams(search.parameters)} />
                </div>
                <ManageSearch search={search} />
              </div>
              <ExportLinks label="Export" parameters={new URLSearchParams(search.parameters)} />
            </article>
          ))}
        </section>
      </div>
    </>
  );
}

/** What a saved search asks, since its name may not tell. */
function Question({ parameters }: { parameters: URLSearchParams }): ReactNode {
  const fields = useFields();
  const filters = [...parameters]
    .filter(([name]) => name !== "q" && name !== "sort")
    .map(([name, value]) => `${fields.of(name).label}: ${value}`);
  return <p className="quiet small clamp">{[...parameters.getAll("q"), ...filters].join(" · ") || "All records"}</p>;
}
