import { Prisma } from "../../generated/prisma/client.ts";
import type { Caller } from "../core/caller.ts";
import { may } from "./permissions.ts";
import { shutTo } from "./rules.ts";

/** For the rows of `OntologyVersion`: it has read pages of these collections, or was taught with one. */
export function drawsOn(collectionIds: string[]): Prisma.Sql {
  const isThere = Prisma.sql`"collectionId" = ANY(${collectionIds}::text[])`;
  const items = Prisma.sql`FROM "ImportItem" JOIN "Import" ON "Import".id = "importId" WHERE ${isThere}`;
  return Prisma.sql`(name IN (SELECT ontology FROM "Listing" WHERE ${isThere})
    OR EXISTS (SELECT ${items} AND "documentId" = lessons ->> 'documentId')
    OR name IN (SELECT "ImportItem".ontology ${items}))`;
}

/** One that has read a restricted collection's pages may have been taught there, and so may list their words. */
export async function seesOntologyText(
  caller: Caller,
  { name, version }: { name: string; version: number },
): Promise<boolean> {
  if (version === 0 || may(caller, "manage ontologies")) return true;
  const hidden = await caller.library.db.$queryRaw<unknown[]>`
    SELECT version FROM "OntologyVersion" WHERE name = ${name} AND (sealed OR ${drawsOn(shutTo(caller))}) LIMIT 1`;
  return hidden.length === 0;
}
