import { sumBy } from "es-toolkit";
import type { ReactNode } from "react";
import { graphql } from "./_lib/api";
import { hasRole } from "./_lib/roles";
import { askForPage, viewer } from "./_lib/server";
import { counted } from "./_lib/words";
import { Shelf } from "./_ui/documents/shelf";
import { SearchForm } from "./_ui/forms/search-form";
import { ButtonLink, Link } from "./_ui/links/nav-link";
import { LoadSamples } from "./_ui/load-samples";
import { Markdown } from "./_ui/markdown";
import { Empty } from "./_ui/states";

const HOME = graphql(`
  query Home {
    appearance {
      homeText
    }
    collections(first: 200) {
      nodes {
        slug
        name
        description
        public
        recordCount
      }
    }
    records(first: 60) {
      nodes {
        ...Card
      }
    }
  }
`);

const SHOWN = 14;

export default async function Home(): Promise<ReactNode> {
  const [{ me, library }, { appearance, collections, records }] = await Promise.all([viewer(), askForPage(HOME)]);
  const total = sumBy(collections.nodes, ({ recordCount }) => recordCount);
  const withCoversFirst = records.nodes.toSorted((a, b) => Number(!a.document) - Number(!b.document)).slice(0, SHOWN);
  return (
    <div className="stack loose">
      <section className="hero">
        <h1>{library.name}</h1>
        <Markdown text={appearance.homeText} />
        {total > 0 && <SearchForm placeholder={`Search ${counted(total, "record")}`} />}
      </section>
      {total === 0 && library.needsSetup && (
        <Empty title="Nearly there">Open the link that Recto printed when it started, to create the first admin.</Empty>
      )}
      {total === 0 && !library.needsSetup && !me && (
        <Empty title="Nothing is public yet" action={<ButtonLink href="/sign-in">Sign in</ButtonLink>}>
          Members can see more.
        </Empty>
      )}
      {total === 0 && me && (
        <Empty
          title="The shelves are empty"
          action={
            hasRole(me, "CATALOGUER") && (
              <div className="row">
                <Link className="button primary" href="/work/imports">
                  Import files
                </Link>
                {me.role === "ADMIN" && <LoadSamples />}
              </div>
            )
          }
        >
          Recto reads PDFs, scans, office documents and web listings, and catalogues them.
          {me.role === "ADMIN" && " The samples are made up, and show how in a minute."}
        </Empty>
      )}
      {total > 0 && (
        <section className="stack">
          <h2>Recently added</h2>
          <Shelf records={withCoversFirst} />
        </section>
      )}
      {collections.nodes.length > 0 && (
        <section className="stack">
          <h2>Collections</h2>
          <ul className="tiles plain">
            {collections.nodes.map((collection) => (
              <li key={collection.slug} className="card stack tight">
                <h3>
                  <Link href={`/collections/${collection.slug}`}>{collection.name}</Link>
                </h3>
                <p className="quiet small">
                  {counted(collection.recordCount, "record")}{" "}
                  {!collection.public && <span className="badge">Private</span>}
                </p>
                <p className="clamp">{collection.description}</p>
              </li>
            ))}
          </ul>
        </section>
      )}
    </div>
  );
}
