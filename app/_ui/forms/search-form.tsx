import NextForm from "next/form";
import type { ReactNode } from "react";

export function SearchForm({ placeholder, collection }: { placeholder: string; collection?: string }): ReactNode {
  return (
    <search>
      <NextForm className="search-box" action="/search" prefetch={false}>
        <input type="search" name="q" aria-label="Search" placeholder={placeholder} />
        {collection && <input type="hidden" name="collection" value={collection} />}
        <button className="primary">Search</button>
      </NextForm>
    </search>
  );
}
