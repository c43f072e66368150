import type { Caller } from "../caller.ts";
import { shutTo } from "./rules.ts";

/** One that has read a restricted collection's pages may have been taught there, and so may list their words. */
export async function seesOntologyText(
  caller: Caller,
  { name, version }: { name: string; version: number },
): Promise<boolean> {
  const shut = shutTo(caller);
  if (shut.length === 0 || version === 0) return true;
  const { db } = caller.library;
  const there = { collectionId: { in: shut } };
  const hasRead =
    (await db.listing.findFirst({ where: { ontology: name, ...there }, select: { id: true } })) ??
    (await db.importItem.findFirst({ where: { ontology: name, import: there }, select: { id: true } }));
  return hasRead === null;
}
