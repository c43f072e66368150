import { useEffect, useState } from "react";

/** Something that the server sends with the page, or after it. Null says that it failed. */
export type Later<Value> = { value: Value | null } | { arriving: Promise<Value | null> };

/** The last value stays until the next has come, so that nothing flickers and no control loses the focus. */
export function useLater<Value>(later: Later<Value>): { value: Value | null | undefined; isWaiting: boolean } {
  const [last, setLast] = useState<{ of: Later<Value>; value: Value | null }>();
  if ("value" in later && last?.of !== later) setLast({ of: later, value: later.value });
  useEffect(() => {
    if ("value" in later) return;
    let isWanted = true;
    function arrive(value: Value | null): void {
      if (isWanted) setLast({ of: later, value });
    }
    later.arriving.then(arrive, () => arrive(null));
    return () => {
      isWanted = false;
    };
  }, [later]);
  return { value: last?.value, isWaiting: last?.of !== later };
}
