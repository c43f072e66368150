import { graphql } from "@/_lib/api";
import type { ListingPageQuery, PageReadingFragment } from "@/_lib/generated/graphql";

graphql(`
  fragment Place on Place {
    at
    text
    before
  }
`);

graphql(`
  fragment PageReading on PageReading {
    records {
      title
      places {
        ...Place
      }
      values {
        field
        text
        place {
          ...Place
        }
      }
      repairs {
        kind
        note
      }
      record {
        id
        title
        state
      }
      changes {
        field
        before
        after
      }
    }
    discarded {
      text
      reason
      places {
        ...Place
      }
    }
    missed {
      id
      title
    }
  }
`);

export const LISTING = graphql(`
  query ListingPage($id: ID!, $showing: ID) {
    listingPage(id: $id, showing: $showing) {
      id
      address
      ontology
      documentId
      documentIds
      importId
      pending
      failure
      readAt
      collection {
        slug
        name
      }
      lesson {
        notRecords
        fields {
          name
          type
          element
          values {
            text
            at
            before
          }
        }
      }
    }
    ontologies {
      name
      version
      automatic
    }
  }
`);

export const READING = graphql(`
  query ListingReading($id: ID!, $showing: ID) {
    listingPage(id: $id, showing: $showing) {
      corrected
      reading {
        ...PageReading
      }
    }
  }
`);

export const PREVIEW = graphql(`
  query PreviewListingLesson($id: ID!, $showing: ID, $lesson: ListingLessonInput!) {
    previewListingLesson(id: $id, showing: $showing, lesson: $lesson) {
      source
      fields {
        given
        name
        type
      }
      unplaced {
        field
        text
        onPage
      }
      reading {
        ...PageReading
      }
    }
  }
`);

export const SAVE = graphql(`
  mutation SaveListingLesson(
    $id: ID!
    $showing: ID
    $lesson: ListingLessonInput!
    $name: String!
    $version: Int
    $automatic: Boolean
  ) {
    saveListingLesson(
      id: $id
      showing: $showing
      lesson: $lesson
      name: $name
      version: $version
      automatic: $automatic
    ) {
      id
    }
  }
`);

export const READ_AGAIN = graphql(`
  mutation ReadListingAgain($id: ID!, $ontology: String!) {
    readListingAgain(id: $id, ontology: $ontology) {
      id
    }
  }
`);

export type ShownListing = NonNullable<ListingPageQuery["listingPage"]>;
export type Ontology = ListingPageQuery["ontologies"][number];
export type PageReading = PageReadingFragment;
export type FoundRecord = PageReading["records"][number];
