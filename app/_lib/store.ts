"use client";
import { useSyncExternalStore } from "react";

type Entries<Value> = Partial<Record<string, Value>>;

/** Values by key, which outlast the view that set them. */
export interface Store<Value> {
  all(): Entries<Value>;
  /** Undefined removes the key. */
  set(key: string, value: Value | undefined): void;
  watch(notify: () => void): () => void;
}

const NONE = {};

/** It lasts through links and Back, until the page is loaded anew. */
export function memoryStore<Value>(): Store<Value> {
  const events = new EventTarget();
  let entries: Entries<Value> = NONE;
  return {
    all: () => entries,
    set(key, value) {
      const { [key]: _replaced, ...others } = entries;
      entries = value === undefined ? others : { ...others, [key]: value };
      events.dispatchEvent(new Event("change"));
    },
    watch(notify) {
      events.addEventListener("change", notify);
      return () => events.removeEventListener("change", notify);
    },
  };
}

/**
 * It lasts through a reload too, until the tab is closed or its person signs out. Each tab has its own, so two tabs meet
 * as two people do: when they save. Give it another name when the shape of its values changes.
 */
export function tabStore<Value>(name: string): Store<Value> {
  const store = memoryStore<Value>();
  try {
    for (const [key, value] of Object.entries(JSON.parse(sessionStorage.getItem(name) ?? "{}")))
      store.set(key, value as Value);
  } catch {
    // The server has no such storage, and a browser may forbid it.
  }
  store.watch(() => {
    try {
      sessionStorage.setItem(name, JSON.stringify(store.all()));
    } catch {
      // It is full or forbidden, so only the person can prevent a loss.
      addEventListener("beforeunload", askBeforeLeaving);
    }
  });
  return store;
}

const askBeforeLeaving = (event: Event): void => event.preventDefault();

/** Has the browser ask before its tab is closed, for as long as `work` takes. */
export async function keepingTabOpen<Result>(work: () => Promise<Result>): Promise<Result> {
  // A listener of its own, since other work may outlast this.
  const warn = (event: Event): void => askBeforeLeaving(event);
  addEventListener("beforeunload", warn);
  try {
    return await work();
  } finally {
    removeEventListener("beforeunload", warn);
  }
}

export function useStore<Value>({ watch, all }: Store<Value>): Entries<Value> {
  return useSyncExternalStore(watch, all, () => NONE);
}
