import type { Metadata } from "next";
import { notFound } from "next/navigation";
import { cache, type ReactNode } from "react";
import { graphql } from "@/_lib/api";
import { askForPage, type PageProps } from "@/_lib/server";
import { counted, searchLink } from "@/_lib/words";
import { Shelf } from "@/_ui/documents/shelf";
import { SearchForm } from "@/_ui/forms/search-form";
import { FeedLink } from "@/_ui/links/feed-link";
import { Link } from "@/_ui/links/nav-link";
import { Empty } from "@/_ui/states";

const COLLECTION = graphql(`
  query CollectionPage($slug: String!) {
    collection(slug: $slug) {
      slug
      name
      description
      public
      recordCount
    }
    records(collection: $slug, first: 28) {
      nodes {
        ...Card
      }
    }
  }
`);

const load = cache((slug: string) => askForPage(COLLECTION, { slug }));

export async function generateMetadata({ params }: PageProps<"slug">): Promise<Metadata> {
  const { collection } = await load((await params).slug);
  return { title: collection?.name, description: collection?.description };
}

export default async function CollectionPage({ params }: PageProps<"slug">): Promise<ReactNode> {
  const { collection, records } = await load((await params).slug);
  if (!collection) notFound();
  const { slug, name, recordCount } = collection;
  return (
    <div className="stack loose">
      <section className="hero">
        <p className="eyebrow">{collection.public ? "Collection" : "Private collection"}</p>
        <h1>{name}</h1>
        {collection.description && <p className="quiet">{collection.description}</p>}
        <SearchForm collection={slug} placeholder={`Search ${counted(recordCount, "record")}`} />
        {collection.public && (
          <p className="small">
            <FeedLink href={`/collections/${slug}/feed.atom`} title={`New records in ${name}`} />
          </p>
        )}
      </section>
      {recordCount === 0 ? (
        <Empty title="No records yet">Those that are imported into this collection will stand here.</Empty>
      ) : (
        <section className="stack">
          <div className="row apart">
            <h2>Recently added</h2>
            <p className="row">
              <Link href={searchLink({ collection: slug })}>All records</Link>
              <Link href={`/browse/creators?collection=${slug}`}>Browse</Link>
            </p>
          </div>
          <Shelf records={records.nodes} />
        </section>
      )}
    </div>
  );
}
