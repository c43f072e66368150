"use client";
import { createContext, useContext, useEffect, useEffectEvent, useLayoutEffect, useRef, useState } from "react";
import useSWR, { mutate, type SWRConfiguration, type SWRResponse } from "swr";
import { ask, messageOf, type Operation } from "./api";
import { type Action, noteUnsaved } from "./saving";

const RETRY_MS = 3000;
const retrySoon: NonNullable<SWRConfiguration["onErrorRetry"]> = (_error, _key, _config, revalidate) =>
  setTimeout(revalidate, RETRY_MS);

/** With null for its variables it asks nothing. */
export function useQuery<Data, Variables>(
  operation: Operation<Data, Variables>,
  variables?: Variables | null,
  options?: SWRConfiguration<Data>,
): SWRResponse<Data, Error> {
  const key = variables === null ? null : [operation.toString(), variables];
  return useSWR(key, () => ask(operation, variables ?? undefined), {
    shouldRetryOnError: options?.refreshInterval !== undefined,
    // A failure ends SWR's polling, and a view that follows something must outlast a restart of the server.
    onErrorRetry: retrySoon,
    dedupingInterval: 200,
    ...options,
  });
}

/** The options of a query whose view keeps up with other people and with Recto's own work. A hidden tab does not ask. */
export const LIVE = { refreshInterval: 3000 };

/** Asks again for whatever is shown. */
export const refresh = (): Promise<unknown> => mutate(() => true);

export function useAction({ refreshes = true } = {}): Action {
  const [state, setState] = useState<{ busy: boolean; error?: string }>({ busy: false });
  const isShown = useRef(true);
  // A plain effect is cleaned up some time after its view has gone, and a failure in between would be told to nobody.
  useLayoutEffect(() => {
    isShown.current = true;
    return () => {
      isShown.current = false;
    };
  }, []);
  async function run(work: () => Promise<unknown>): Promise<void> {
    const href = location.pathname + location.search;
    setState({ busy: true });
    try {
      await work();
      if (refreshes) await refresh();
      setState({ busy: false });
    } catch (error) {
      setState({ busy: false, error: messageOf(error) });
      if (!isShown.current) noteUnsaved({ name: "Your last change", href, failure: messageOf(error) });
    }
  }
  return { run, busy: state.busy, error: state.error };
}

/** A value once it has stopped changing for a moment. */
export function useSettled<Value>(value: Value, ms = 350): Value {
  const [settled, setSettled] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(value), ms);
    return () => clearTimeout(timer);
  }, [value, ms]);
  return settled;
}

/** Hears keys anywhere on the page, once for each press: one that is held down must not decide records that nobody saw. */
export function useKeys(onKey: (event: KeyboardEvent) => void): void {
  const pressed = useEffectEvent(onKey);
  useEffect(() => {
    function listener(event: KeyboardEvent): void {
      if (!event.repeat) pressed(event);
    }
    addEventListener("keydown", listener);
    return () => removeEventListener("keydown", listener);
  }, []);
}

/** Takes files that are dropped anywhere on the page. Gives whether any are being dragged over it. */
export function useDroppedFiles(onDrop: (dropped: DataTransfer) => void): boolean {
  const [isOver, setIsOver] = useState(false);
  const dragged = useEffectEvent((event: DragEvent) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    setIsOver(event.type === "dragover");
    if (event.type === "drop") onDrop(event.dataTransfer);
  });
  useEffect(() => {
    const listening = new AbortController();
    for (const type of ["dragover", "dragleave", "drop"] as const)
      addEventListener(type, (event) => dragged(event), { signal: listening.signal });
    return () => listening.abort();
  }, []);
  return isOver;
}

export const IsAdmin = createContext(false);
export const useIsAdmin = (): boolean => useContext(IsAdmin);
