import { createContextCache } from "@pothos/core";
import DataLoader from "dataloader";
import type { Context } from "./builder.ts";

/** One query for all the rows of an answer. It remembers nothing, so a mutation's result is never stale. */
export function loaderOf<Row>(
  load: (ids: string[], context: Context) => Promise<(Row | Error)[]>,
): (context: Context) => DataLoader<string, Row> {
  return createContextCache(
    (context: Context) => new DataLoader<string, Row>((ids) => load([...ids], context), { cache: false }),
  );
}
