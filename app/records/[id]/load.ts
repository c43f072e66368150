import { cache } from "react";
import { graphql } from "@/_lib/api";
import type { RecordPageQuery } from "@/_lib/generated/graphql";
import { askForPage } from "@/_lib/server";

const RECORD = graphql(`
  query RecordPage($id: ID!) {
    record(id: $id) {
      id
      url
      title
      abstract
      state
      version
      public
      filesPublic
      access
      embargoedUntil
      files {
        ...ListedFile
      }
      restriction
      citations {
        label
        runs {
          text
          italic
        }
      }
      metaTags {
        name
        content
      }
      jsonLd
      usage {
        views
        downloads
      }
      collection {
        slug
        name
        right
      }
      document {
        id
        name
      }
      fields {
        name
        values {
          ...Qualified
          verified
          url
          rule
          person
          sourceId
        }
      }
      sources {
        id
        kind
        address
        text
        gone
        listingId
        ontologyFields {
          name
          twin
        }
        document {
          id
        }
      }
      related {
        ...Card
      }
    }
  }
`);

export type FullRecord = NonNullable<RecordPageQuery["record"]>;
export type ShownValue = FullRecord["fields"][number]["values"][number];

export const loadRecord = cache(
  async (id: string): Promise<FullRecord | undefined> => (await askForPage(RECORD, { id })).record ?? undefined,
);
