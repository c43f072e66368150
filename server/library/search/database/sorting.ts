import type { Plan } from "../model.ts";
import { matchingIn, numberFor } from "../query/fields.ts";
import { dayOf } from "../records/facts.ts";
import { valueKey } from "../records/marks.ts";
import { type Order, titleKey } from "../records/orders.ts";

/** A record with the texts of the field that it is sorted by. */
export interface Sorted {
  id: string;
  texts: string[] | null;
}

type Key = number | Buffer;

function keysOf(texts: string[], order: Order, { fields }: Pick<Plan, "fields">): Key[] {
  const first = texts.slice(0, 1);
  if (order.by !== "field") return first.map((title) => (order.by === "title" ? titleKey(title) : title.length));
  if (order.field === "date") return first.flatMap((date) => dayOf(date) ?? []);
  const matching = matchingIn(fields, order.field);
  const isRange = matching === "number" || matching === "date";
  return texts.flatMap<Key>(
    (text) => numberFor(matching, text) ?? (isRange ? [] : [Buffer.from(valueKey(order.field, matching, text))]),
  );
}

/** As Meilisearch sorts: in either direction numbers come before texts, and a record stands at the first of its values. */
export function sortedIds(records: Sorted[], order: Order, plan: Pick<Plan, "fields">): string[] {
  const sign = order.by === "field" && order.direction === "desc" ? -1 : 1;
  function compare(a: Key | undefined, b: Key | undefined): number {
    if (a === undefined || b === undefined) return Number(a === undefined) - Number(b === undefined);
    if (typeof a === "number") return typeof b === "number" ? sign * (a - b) : -1;
    return typeof b === "number" ? 1 : sign * a.compare(b);
  }
  return records
    .map(({ id, texts }) => ({ id, key: keysOf(texts ?? [], order, plan).sort(compare)[0] }))
    .sort((a, b) => compare(a.key, b.key))
    .map(({ id }) => id);
}
