import type { OutputRef } from "@pothos/core";
import type { ConnectionShape } from "@pothos/plugin-relay";
import { refuse } from "../library/core/input.ts";
import type { Paging, Stretch } from "../library/core/paging.ts";
import { builder, described } from "./builder.ts";

const MOST_ITEMS = 200;

interface Connection<Item> {
  edges: { cursor: string; node: Item }[];
  pageInfo: {
    hasNextPage: boolean;
    hasPreviousPage: boolean;
    startCursor?: string;
    endCursor?: string;
  };
}

interface PageArguments {
  first: number;
  after?: string | null;
}

export const pageArguments = builder.args((t) => ({
  first: t.int({ description: `How many items to give: at most ${MOST_ITEMS}.`, required: true, defaultValue: 20 }),
  after: t.string(described("The cursor of the last item that you have.")),
}));

/** The type of a stretch of a list. Make it once for each type of item. */
export function connectionOf<Item>(
  type: OutputRef<Item>,
): OutputRef<ConnectionShape<typeof builder.$inferSchemaTypes, Item, false>> {
  return builder.connectionObject(
    { type, name: `${type.name}Connection`, description: "A stretch of a list." },
    { name: `${type.name}Edge`, description: "An item of a list, with its cursor." },
  );
}

export function limitOf(first: number): number {
  if (first < 0 || first > MOST_ITEMS) refuse(`"first" is a number from 0 to ${MOST_ITEMS}.`);
  return first;
}

function stretchOf<Item>(
  items: Item[],
  { first, after }: PageArguments,
  cursorOf: (item: Item, at: number) => string,
): Connection<Item> {
  const edges = items.slice(0, first).map((node, at) => ({ node, cursor: cursorOf(node, at) }));
  return {
    edges,
    pageInfo: {
      hasNextPage: items.length > first,
      hasPreviousPage: Boolean(after),
      startCursor: edges[0]?.cursor,
      endCursor: edges.at(-1)?.cursor,
    },
  };
}

/** A list in the order of its ids. One item more is read, to know whether any follow. */
export async function byKey<Item extends { id: string }>(
  args: PageArguments,
  list: (paging: Paging) => Promise<Item[]>,
): Promise<Connection<Item>> {
  return stretchOf(
    await list({ after: args.after ?? undefined, limit: limitOf(args.first) + 1 }),
    args,
    ({ id }) => id,
  );
}

export function offsetOf(after: string | null | undefined): number {
  if (!/^\d{0,9}$/.test(after ?? "")) refuse('"after" is not a cursor of this list.');
  return Number(after ?? 0);
}

/** A list in an order that has no key, such as by size. */
export async function byPlace<Item>(
  args: PageArguments,
  list: (stretch: Stretch) => Promise<Item[]>,
): Promise<Connection<Item>> {
  const offset = offsetOf(args.after);
  return stretchOf(await list({ offset, limit: limitOf(args.first) + 1 }), args, (_item, at) =>
    String(offset + at + 1),
  );
}
