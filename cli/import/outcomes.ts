import type { Client } from "../library/client.ts";
import type { Input } from "./inputs.ts";

export interface Item {
  path: string;
  outcome: string;
  failure: string | null;
  recordId: string | null;
}

export type Counts = Record<
  "total" | "pending" | "catalogued" | "needsReview" | "duplicate" | "attached" | "failed",
  number
>;

export async function itemsOf(client: Client, id: string, outcome: string | null): Promise<Item[]> {
  const query = `query($id: ID!, $outcome: Outcome, $after: String) { import(id: $id) {
    items(first: 200, outcome: $outcome, after: $after) { nodes { path outcome failure recordId } pageInfo { hasNextPage endCursor } } } }`;
  type Answer = { import: { items: { nodes: Item[]; pageInfo: { hasNextPage: boolean; endCursor: string } } } };
  const items: Item[] = [];
  for (let after: string | null = null, more = true; more;) {
    const { nodes, pageInfo }: Answer["import"]["items"] = (await client.ask<Answer>(query, { id, outcome, after }))
      .import.items;
    items.push(...nodes);
    [after, more] = [pageInfo.endCursor, pageInfo.hasNextPage];
  }
  return items;
}

/** A zip's files stand in its place, and whatever a page led to comes last. */
export function inInputOrder(inputs: Input[], items: Item[]): Item[] {
  const places = new Map(inputs.map(({ name }, at) => [name, at]));
  const placeOf = ({ path }: Item): number =>
    places.get(path) ?? places.get(/^.*?\.zip(?=\/)/i.exec(path)?.[0] ?? "") ?? inputs.length;
  return items.toSorted((a, b) => placeOf(a) - placeOf(b));
}

export function report(
  items: Item[],
  counts: Counts,
  { json, approve, passedOver }: { json?: boolean; approve?: boolean; passedOver: number },
): void {
  for (const { path: file, outcome, failure, recordId } of items) {
    if (json)
      console.log(
        JSON.stringify(
          failure ? { file, error: failure } : { file, outcome: outcome.toLowerCase().replace("_", " "), id: recordId },
        ),
      );
    else console.error(`${file}: ${failure}`);
  }
  const parts = [
    ...(approve
      ? [`${counts.catalogued + counts.needsReview} approved`]
      : [`${counts.catalogued} catalogued`, `${counts.needsReview} in review`]),
    `${counts.duplicate} duplicate`,
    ...(counts.attached > 0 ? [`${counts.attached} attached`] : []),
    `${counts.failed} failed`,
  ];
  (json ? console.error : console.log)(
    `${counts.total} ${counts.total === 1 ? "file" : "files"}: ${parts.join(", ")}.${passedOver > 0 ? ` Passed over: ${passedOver}.` : ""}`,
  );
  if (counts.failed > 0) process.exitCode = 1;
}
