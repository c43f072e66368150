import { fold } from "../../values/text.ts";
import type { EntryBuilder } from "../entry.ts";
import { digest } from "../keys.ts";

const HANDLE = /^(?:hdl:|https?:\/\/(?:hdl\.handle\.net|[^\s?#]+?\/handle)\/)(\d[\d.]*\/[^\s?#/]+)\/?$/i;

/** The handle in the address of an item, at the resolver or at its repository. */
export const handleIn = (address: string): string | undefined => HANDLE.exec(address)?.[1];

/** Every DSpace that has not registered a prefix uses this one. Such a handle resolves nowhere, and is not unique. */
export const isUnregistered = (handle: string): boolean => handle.startsWith("123456789/");

/** An unregistered handle finds a record only if one other thing agrees too, such as the time of deposit. */
export function keysOfHandle(handle: string, entry: EntryBuilder, others: (string | undefined)[]): string[] {
  if (!isUnregistered(handle)) return [`handle:${handle}`];
  const byline = entry.first("creator") && `${entry.first("creator")} ${entry.first("date")?.slice(0, 4)}`;
  return [...others, fold(entry.first("title") ?? ""), byline]
    .filter(Boolean)
    .map((evidence) => `handle:${handle}:${digest(evidence)}`);
}
