"use client";
import { useRouter, useSearchParams } from "next/navigation";
import { type ReactNode, startTransition, useOptimistic } from "react";
import { Options } from "@/_ui/forms/labelled";
import type { Facet } from "./_facets/facet-list";
import { type Later, useLater } from "./later";
import { changed, ORDERS } from "./state";

interface SorterProps {
  sort: string | undefined;
  /** The field that `sort` names, if it names one. It is offered even when it is no facet of what was found. */
  field: { name: string; label: string } | undefined;
  hasQuery: boolean;
  facets: Later<Facet[]>;
}

export function Sorter({ sort, field, hasQuery, facets }: SorterProps): ReactNode {
  const router = useRouter();
  const parameters = useSearchParams();
  const numbers = useLater(facets).value?.filter(({ min }) => typeof min === "number") ?? [];
  const usual = hasQuery ? "relevance" : "added";
  const [shown, show] = useOptimistic(!sort || sort === "relevance" ? usual : sort);
  const orders = new Map(Object.entries(ORDERS).filter(([name]) => hasQuery || name !== "relevance"));
  for (const { name, label } of field ? [...numbers, field] : numbers) {
    orders.set(name, `${label}, rising`);
    orders.set(`-${name}`, `${label}, falling`);
  }
  function choose(order: string): void {
    startTransition(() => {
      show(order);
      router.push(changed(parameters, { sort: order === usual ? null : order }), { scroll: false });
    });
  }
  return (
    <select className="inline small" aria-label="Order" value={shown} onChange={({ target }) => choose(target.value)}>
      <Options of={[...orders]} />
    </select>
  );
}
