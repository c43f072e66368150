import { headers } from "next/headers";
import { ApiError, graphql } from "@/_lib/api";
import type { SearchQuery, SearchQueryVariables } from "@/_lib/generated/graphql";
import { askForPage } from "@/_lib/server";
import { type Facet, facetsOf, type Naming } from "./_facets/facet-list";
import { pagesByFile, type PagesByRecord } from "./_hits/found-pages";
import type { Later } from "./later";
import { PAGE_SIZES, type SearchState } from "./state";

const SEARCH = graphql(`
  query Search($query: String, $filters: [FilterInput!], $sort: String, $first: Int!, $after: String) {
    search(query: $query, filters: $filters, sort: $sort, first: $first, after: $after) {
      total
      totalIsExact
      notes
      next
      limited
      hits {
        terms
        passage {
          documentId
          page
          text
        }
        record {
          ...Card
          state
          publisher
          identifiers
          abstract
          fields {
            name
            values {
              text
            }
          }
        }
      }
    }
    collections(first: 200) {
      nodes {
        slug
        name
      }
    }
  }
`);
const FACETS = graphql(`
  query SearchFacets($query: String, $filters: [FilterInput!]) {
    search(query: $query, filters: $filters, first: 0, withFacets: true) {
      totalIsExact
      facets {
        name
        min
        max
        values(first: 16) {
          value
          count
        }
      }
    }
  }
`);
const PAGES = graphql(`
  query SearchPages($query: String, $filters: [FilterInput!], $sort: String, $first: Int!, $after: String) {
    search(query: $query, filters: $filters, sort: $sort, first: $first, after: $after) {
      hits {
        pages {
          documentId
          page
        }
        record {
          id
          files {
            name
            label
            document {
              id
            }
          }
        }
      }
    }
  }
`);

export type Hit = SearchQuery["search"]["hits"][number];
export type HitRecord = Hit["record"];
export type SearchAnswer = SearchQuery & { page: number };

function variablesOf({ query, filters, sort, view }: SearchState, page: number): SearchQueryVariables {
  return { query, filters, sort, first: PAGE_SIZES[view], after: String((page - 1) * PAGE_SIZES[view]) };
}

/** A page past the end gives the last one. A search that is refused gives the reason. */
export async function loadHits(state: SearchState): Promise<SearchAnswer | ApiError> {
  try {
    const answer = await askForPage(SEARCH, variablesOf(state, state.page));
    const last = Math.max(1, Math.ceil(answer.search.total / PAGE_SIZES[state.view]));
    if (answer.search.hits.length > 0 || state.page <= last) return { ...answer, page: state.page };
    return { ...(await askForPage(SEARCH, variablesOf(state, last))), page: last };
  } catch (error) {
    if (error instanceof ApiError) return error;
    throw error;
  }
}

export async function loadFacets({ query, filters }: SearchState, naming: Naming): Promise<Facet[]> {
  const { search } = await askForPage(FACETS, { query, filters });
  return facetsOf(search, naming);
}

export async function loadPages(state: SearchState, page: number): Promise<PagesByRecord> {
  const { search } = await askForPage(PAGES, variablesOf(state, page));
  return Object.fromEntries(search.hits.map(({ record, pages }) => [record.id, pagesByFile(pages, record.files)]));
}

/**
 * Lets something slow come after the hits. A browser that asks for a whole document may run no scripts, and so is sent it
 * with them.
 */
export async function deferred<Value>(loading: Promise<Value>): Promise<Later<Value>> {
  const arriving = loading.catch(() => null);
  const isDocument = (await headers()).get("accept")?.includes("text/html");
  return isDocument ? { value: await arriving } : { arriving };
}
