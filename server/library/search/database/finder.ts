import { chunk } from "es-toolkit";
import pMap from "p-map";
import { Prisma } from "../../../generated/prisma/client.ts";
import { findableRows } from "../../access/visibility.ts";
import type { Caller } from "../../core/caller.ts";
import type { Stretch } from "../../core/paging.ts";
import type { Finder, Listed, Plan } from "../model.ts";
import type { Tree } from "../query/tree.ts";
import { BY_ARRIVAL, type Order } from "../records/orders.ts";
import { conditionsFor } from "./conditions.ts";
import { type Sorted, sortedIds } from "./sorting.ts";

const SLICE = 1000;

/** The search that stands in for Meilisearch. It knows the metadata alone. */
export async function databaseFinder(caller: Caller, plan: Plan): Promise<Finder> {
  const { db } = caller.library;
  const conditions = await conditionsFor(caller, plan);
  const rowsOf = (tree: Tree): Prisma.Sql =>
    Prisma.sql`"Record" WHERE ${findableRows(caller)} AND ${conditions.of(tree)}`;
  async function count(tree: Tree): Promise<number> {
    const [{ total }] = await db.$queryRaw<[{ total: number }]>`SELECT count(*)::int AS total FROM ${rowsOf(tree)}`;
    return total;
  }
  async function list(tree: Tree, order: Order, { offset, limit }: Stretch): Promise<Listed> {
    if (order.by === "arrival" || limit === 0) {
      const [{ ids }] = await db.$queryRaw<[{ ids: string[] }]>`
        SELECT ARRAY(SELECT id FROM ${rowsOf(tree)} ORDER BY id DESC OFFSET ${offset} LIMIT ${limit}) AS ids`;
      return { ids, total: offset === 0 && ids.length < limit ? ids.length : await count(tree) };
    }
    const field = order.by === "field" ? order.field : "title";
    const [{ rows }] = await db.$queryRaw<[{ rows: Sorted[] | null }]>`
      SELECT json_agg(json_build_object('id', id, 'texts', jsonb_path_query_array("values" -> ${field}::text, '$[*].text'))
        ORDER BY id DESC) AS rows
      FROM ${rowsOf(tree)}`;
    const ids = sortedIds(rows ?? [], order, plan);
    return { ids: ids.slice(offset, offset + limit), total: ids.length };
  }
  return {
    readsFiles: false,
    settles: conditions.settles,
    list,
    async *slices(tree, total) {
      yield* chunk((await list(tree, BY_ARRIVAL, { offset: 0, limit: 2 * total })).ids, SLICE);
    },
    count: (trees) => pMap(trees, count, { concurrency: 1 }),
    lacking: () => Promise.resolve(new Map()),
  };
}
