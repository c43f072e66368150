"use client";
import { useEffect } from "react";
import { messageOf } from "./api";
import { keepingTabOpen, memoryStore, tabStore, useStore } from "./store";

/** What is being saved, and the page where it is edited. */
export interface Subject {
  name: string;
  href: string;
}

/** With no failure, the library's answer never came. */
export type Unsaved = Subject & { failure?: string };

// All three are by `href`.
const UNSAVED = tabStore<Unsaved>("unsaved");
const UNDER_WAY = memoryStore<true>();
const ON_SCREEN = memoryStore<true>();

export const NO_ANSWER = "The page was left before the library answered, so it may not have been saved.";

export const noteUnsaved = (unsaved: Unsaved): void => UNSAVED.set(unsaved.href, unsaved);
export const forgetUnsaved = (href: string): void => UNSAVED.set(href, undefined);
export const isUnderWay = (href: string): boolean => href in UNDER_WAY.all();

/** The saves that went wrong, and whose own editors are not there to say so. */
export function useUnsavedElsewhere(): Unsaved[] {
  const unsaved = useStore(UNSAVED);
  const underWay = useStore(UNDER_WAY);
  const onScreen = useStore(ON_SCREEN);
  return Object.values(unsaved).flatMap((one) => (one && !underWay[one.href] && !onScreen[one.href] ? one : []));
}

/** Something that a person sets off, with whether it is under way and why it failed. */
export interface Action {
  run(work: () => Promise<unknown>): Promise<void>;
  busy: boolean;
  error: string | undefined;
}

/** Saves what a person typed, one save at a time. A failure is told wherever they have gone meanwhile. */
export function useSaving({ name, href }: Subject): Action {
  const busy = href in useStore(UNDER_WAY);
  const unsaved = useStore(UNSAVED)[href];
  useEffect(() => {
    ON_SCREEN.set(href, true);
    return () => ON_SCREEN.set(href, undefined);
  }, [href]);

  async function run(work: () => Promise<unknown>): Promise<void> {
    if (isUnderWay(href)) return;
    UNDER_WAY.set(href, true);
    // Noted first, since a page that is reloaded now never hears the answer.
    noteUnsaved({ name, href });
    try {
      await keepingTabOpen(work);
      forgetUnsaved(href);
    } catch (error) {
      noteUnsaved({ name, href, failure: messageOf(error) });
    }
    UNDER_WAY.set(href, undefined);
  }
  return { run, busy, error: unsaved && !busy ? (unsaved.failure ?? NO_ANSWER) : undefined };
}
