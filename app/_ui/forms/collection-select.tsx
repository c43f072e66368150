"use client";
import type { ReactNode, SelectHTMLAttributes } from "react";
import { graphql } from "@/_lib/api";
import { useQuery } from "@/_lib/hooks";
import { Labelled } from "./labelled";

export const COLLECTION_NAMES = graphql(`
  query CollectionNames {
    collections(first: 200, catalogued: true) {
      nodes {
        slug
        name
        public
      }
    }
  }
`);

export function CollectionSelect(select: SelectHTMLAttributes<HTMLSelectElement>): ReactNode {
  const { data } = useQuery(COLLECTION_NAMES);
  return (
    <Labelled label="Collection">
      <select name="collection" required {...select}>
        {data?.collections.nodes.map(({ slug, name, public: isPublic }) => (
          <option key={slug} value={slug}>
            {isPublic ? `${name} (public)` : name}
          </option>
        ))}
      </select>
    </Labelled>
  );
}
