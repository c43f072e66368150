"use client";
import type { ReactNode } from "react";
import { graphql } from "@/_lib/api";
import { useQuery } from "@/_lib/hooks";
import { counted, searchLink } from "@/_lib/words";
import { NewCollection } from "@/_ui/forms/new-collection";
import { Link } from "@/_ui/links/nav-link";
import { Waiting } from "@/_ui/states";
import { DeleteCollection, DeletedCollections } from "./deletion";
import { SettingsForm } from "./settings-form";

const COLLECTIONS = graphql(`
  query CollectionSettings {
    collections(first: 200) {
      nodes {
        ...Settings
        recordCount
      }
    }
  }
`);

const AUDIENCES = { PUBLIC: "Public", SIGNED_IN: "Everyone signed in", NAMED: "Named people" };

export default function Collections(): ReactNode {
  const { data, error } = useQuery(COLLECTIONS);
  return (
    <>
      <h1>Collections</h1>
      <NewCollection />
      {!data && <Waiting error={error} />}
      {data?.collections.nodes.map((collection) => (
        <details key={collection.slug} className="card">
          <summary>
            <b>{collection.name}</b> · {counted(collection.recordCount, "record")}{" "}
            <span className={collection.public ? "badge good" : "badge"}>{AUDIENCES[collection.audience]}</span>
          </summary>
          <div className="stack">
            <Link href={`/admin/collections/${collection.slug}`}>Who may read, deposit and catalogue</Link>
            <SettingsForm collection={collection} />
            <div className="row apart">
              <Link href={searchLink({ collection: collection.slug })}>Move or change its records</Link>
              <DeleteCollection slug={collection.slug} />
            </div>
          </div>
        </details>
      ))}
      {data && <DeletedCollections takenSlugs={data.collections.nodes.map(({ slug }) => slug)} />}
    </>
  );
}
