import type { GraphQLObjectType, GraphQLSchema } from "graphql";
import { reads } from "../library/access/rules.ts";
import { forbid } from "../library/core/input.ts";
import type { Context } from "./builder.ts";

/** By type: the key under which its objects name their collection. */
const HOMES = { Collection: "id", Record: "collectionId", Import: "collectionId" } as const;

/**
 * Use cases leave out what the caller may not see. Should one forget, the answer fails here and tells nothing. GraphQL
 * asks `isTypeOf` once for each object, before any of its fields.
 */
export function withLastGuard(schema: GraphQLSchema): GraphQLSchema {
  for (const [type, key] of Object.entries(HOMES))
    (schema.getType(type) as GraphQLObjectType).isTypeOf = (row: Record<typeof key, string>, { caller }: Context) => {
      if (caller.role === null || reads(caller, row[key])) return true;
      caller.library.log.error({ type }, "An answer held something of a restricted collection");
      forbid("That is in a collection that you cannot read.");
    };
  return schema;
}
