import { isOntologyField } from "../../../../extraction/values/model.ts";
import { folded } from "../query/words.ts";

/** Records that tie come last added first, and those that lack the value come at the end. */
export type Order =
  | { by: "arrival" | "title" | "title length" }
  | { by: "field"; field: string; direction: "asc" | "desc" };

export const BY_ARRIVAL: Order = { by: "arrival" };

const ORDERS: Record<string, Order> = {
  newest: { by: "field", field: "date", direction: "desc" },
  oldest: { by: "field", field: "date", direction: "asc" },
  title: { by: "title" },
  added: BY_ARRIVAL,
};

export const ORDER_NAMES = ["relevance", ...Object.keys(ORDERS)];

/** Nothing for relevance. */
export function orderNamed(sort: string): Order | undefined {
  const field = sort.replace(/^-/, "");
  return isOntologyField(field) ? { by: "field", field, direction: field === sort ? "asc" : "desc" } : ORDERS[sort];
}

/** Titles are sorted by this many of their first bytes. */
export const TITLE_BYTES = 42;

export function titleKey(title: string): Buffer {
  const words = folded(title.replace(/^(?:the|an?) /i, "")).trim();
  return Buffer.from(words).subarray(0, TITLE_BYTES);
}
