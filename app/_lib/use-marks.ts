import { graphql } from "./api";
import type { MarksQuery } from "./generated/graphql";
import { useQuery } from "./hooks";

const MARKS = graphql(`
  query Marks($documentId: ID!, $page: Int!, $terms: [String!]!) {
    marks(documentId: $documentId, page: $page, terms: $terms) {
      boxes {
        ...Box
      }
    }
  }
`);

/** Where some words and phrases stand on a page. Without terms it asks nothing. */
export function useMarks(
  documentId: string,
  page: number,
  terms: string[],
): { marks: MarksQuery["marks"] | undefined; error: Error | undefined } {
  const { data, error } = useQuery(MARKS, terms.length > 0 ? { documentId, page, terms } : null, {
    revalidateOnFocus: false,
  });
  return { marks: data?.marks, error };
}
