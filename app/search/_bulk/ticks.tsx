"use client";
import { createContext, type ReactNode, useContext, useSyncExternalStore } from "react";
import { tabStore, useStore } from "@/_lib/store";
import { counted, numberOf } from "@/_lib/words";
import { Check } from "@/_ui/forms/labelled";
import { TextButton } from "@/_ui/text-button";
import { AddToList } from "@/lists/add-to-list";

export interface Tickable {
  id: string;
  title: string;
}

/** By search, so that ticks last through pages, orders and views, and never count in a search that they were not made in. */
const store = tabStore<Tickable[]>("ticks");

const Scope = createContext<{ searchKey: string; onPage: Tickable[] }>({ searchKey: "", onPage: [] });

export function TickScope({
  children,
  ...scope
}: {
  searchKey: string;
  onPage: Tickable[];
  children: ReactNode;
}): ReactNode {
  return <Scope value={scope}>{children}</Scope>;
}

export interface Ticks {
  searchKey: string;
  ticked: Tickable[];
  /** Such as "3 ticked records (1 not on this page)". */
  description: string;
  has(id: string): boolean;
  set(records: Tickable[], isTicked: boolean): void;
}

const isAmong = (records: Tickable[], id: string): boolean => records.some((record) => record.id === id);

export function useTicks(): Ticks {
  const { searchKey, onPage } = useContext(Scope);
  const ticked = useStore(store)[searchKey] ?? [];
  const elsewhere = ticked.filter(({ id }) => !isAmong(onPage, id)).length;
  const aside = elsewhere > 0 ? ` (${numberOf(elsewhere)} not on this page)` : "";
  return {
    searchKey,
    ticked,
    description: counted(ticked.length, "ticked record") + aside,
    has: (id) => isAmong(ticked, id),
    set(records, isTicked) {
      const others = (store.all()[searchKey] ?? []).filter(({ id }) => !isAmong(records, id));
      const next = isTicked ? [...others, ...records] : others;
      store.set(searchKey, next.length > 0 ? next : undefined);
    },
  };
}

const watchNothing = () => (): void => {};

/** A tick that is made before the script has come would show, and not count. */
function useIsLive(): boolean {
  return useSyncExternalStore(
    watchNothing,
    () => true,
    () => false,
  );
}

export function Tick({ id, title }: Tickable): ReactNode {
  const ticks = useTicks();
  return (
    <input
      type="checkbox"
      aria-label={`Select ${title}`}
      disabled={!useIsLive()}
      checked={ticks.has(id)}
      onChange={({ target }) => ticks.set([{ id, title }], target.checked)}
    />
  );
}

export function TickBar(): ReactNode {
  const { onPage } = useContext(Scope);
  const { ticked, description, has, set } = useTicks();
  const isLive = useIsLive();
  if (onPage.length === 0 && ticked.length === 0) return null;
  return (
    <div className="row small tick-bar">
      <Check
        label="Tick this page"
        disabled={!isLive || onPage.length === 0}
        checked={onPage.length > 0 && onPage.every(({ id }) => has(id))}
        onChange={({ target }) => set(onPage, target.checked)}
      />
      <output>{ticked.length > 0 && <b>{description}</b>}</output>
      <AddToList className="small" recordIds={ticked.map(({ id }) => id)} />
      {ticked.length > 0 && <TextButton onClick={() => set(ticked, false)}>Clear the ticks</TextButton>}
    </div>
  );
}
