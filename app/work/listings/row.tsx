import type { ReactNode } from "react";
import { graphql } from "@/_lib/api";
import type { ListingRowFragment } from "@/_lib/generated/graphql";
import { counted, listingLink, numberOf } from "@/_lib/words";
import { Link } from "@/_ui/links/nav-link";

graphql(`
  fragment ListingRow on ImportItem {
    id
    outcome
    ontology
    recordCount
    withdrawnCount
    teachable
  }
`);

/** What an import's row says of a web page. */
export function ListingNote({ item }: { item: ListingRowFragment }): ReactNode {
  const { id, outcome, ontology, recordCount, withdrawnCount, teachable } = item;
  if (teachable) return <Link href={listingLink(id, { teach: "new" })}>Teach it by pointing</Link>;
  if (!recordCount || outcome === "FAILED" || outcome === "PENDING") return null;
  return (
    <>
      <Link href={listingLink(id)}>{counted(recordCount, "record")}</Link>, read as {ontology}.
      {withdrawnCount ? ` Left withdrawn, as a person decided: ${numberOf(withdrawnCount)}.` : ""}
    </>
  );
}
