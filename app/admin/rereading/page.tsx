"use client";
import { useRouter, useSearchParams } from "next/navigation";
import type { ReactNode } from "react";
import { graphql } from "@/_lib/api";
import { useQuery } from "@/_lib/hooks";
import { COLLECTION_NAMES } from "@/_ui/forms/collection-select";
import { Options, Select } from "@/_ui/forms/labelled";
import { PageHead } from "@/_ui/page-head";
import { Empty, Waiting } from "@/_ui/states";
import { Plan } from "./plan";
import { Run } from "./run";

const REREADINGS = graphql(`
  query Rereadings {
    rereadings(first: 5) {
      ...RereadingRun
    }
  }
`);
const OUTDATED = graphql(`
  query Outdated($collection: String) {
    outdatedCount(collection: $collection)
  }
`);

/** A run that began in another tab, or at the command line, shows here too. */
const POLL_MS = 1500;

export default function Rereading(): ReactNode {
  const router = useRouter();
  const collection = useSearchParams().get("collection");
  const collections = useQuery(COLLECTION_NAMES).data?.collections.nodes;
  const { data, error } = useQuery(REREADINGS, {}, { refreshInterval: POLL_MS });
  const choose = (slug: string): void => router.replace(slug ? `?${new URLSearchParams({ collection: slug })}` : "?");
  return (
    <>
      <PageHead title="Read again">
        An upgrade changes no record. Here the present reader reads the documents that an older one read. What people
        have verified or decided stays as it is, and all of it can be undone.
      </PageHead>
      <Select
        label="Documents of"
        className="inline"
        value={collection ?? ""}
        onChange={({ target }) => choose(target.value)}
      >
        <option value="">The whole library</option>
        <Options of={collections?.map(({ slug, name }) => [slug, name])} />
      </Select>
      {!data && <Waiting error={error} />}
      {data?.rereadings.every(({ done }) => done) && <Outdated collection={collection} />}
      {data && data.rereadings.length > 0 && <h2>Latest runs</h2>}
      {data?.rereadings.map((run) => (
        <Run key={run.id} run={run} />
      ))}
    </>
  );
}

/** Counting goes through every document, so it is neither polled nor done while a run is under way. */
function Outdated({ collection }: { collection: string | null }): ReactNode {
  const { data, error } = useQuery(OUTDATED, { collection });
  if (!data) return <Waiting error={error} />;
  if (data.outdatedCount === 0)
    return <Empty title="Nothing to read again">The present reader has read every document here.</Empty>;
  // A preview goes when the documents are no longer those that it stands for.
  return <Plan key={`${collection} ${data.outdatedCount}`} collection={collection} count={data.outdatedCount} />;
}
