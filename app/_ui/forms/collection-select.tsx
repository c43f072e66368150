"use client";
import type { ReactNode, SelectHTMLAttributes } from "react";
import { graphql } from "@/_lib/api";
import { useQuery } from "@/_lib/hooks";
import { Options, Select } from "./labelled";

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
    <Select label="Collection" name="collection" required {...select}>
      <Options
        of={data?.collections.nodes.map(({ slug, name, public: isPublic }) => [
          slug,
          isPublic ? `${name} (public)` : name,
        ])}
      />
    </Select>
  );
}
