import type { Metadata } from "next";
import type { FullRecord } from "./load";

/** A record that visitors cannot see is not for search engines, whoever is looking. */
export function tagsOf(record: FullRecord): Metadata {
  const title = record.title ?? "Untitled";
  if (!record.public) return { title, robots: { index: false } };
  const other: Record<string, string[]> = {};
  for (const { name, content } of record.metaTags) other[name] = [...(other[name] ?? []), content];
  return { title, description: record.abstract?.slice(0, 300), alternates: { canonical: record.url }, other };
}
