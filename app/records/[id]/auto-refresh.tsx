"use client";
import { useRouter } from "next/navigation";
import { useEffect } from "react";
import { graphql } from "@/_lib/api";
import { LIVE, useQuery } from "@/_lib/hooks";

const VERSION = graphql(`
  query RecordVersion($id: ID!) {
    record(id: $id) {
      version
    }
  }
`);

/** Has the server render the page again when its record has moved on from `version`. */
export function AutoRefresh({ id, version }: { id: string; version: number }): null {
  const router = useRouter();
  const latest = useQuery(VERSION, { id }, LIVE).data?.record?.version ?? 0;
  useEffect(() => {
    if (latest > version) router.refresh();
  }, [latest, version, router]);
  return null;
}
