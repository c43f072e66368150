"use client";
import { type ReactNode, useState } from "react";

export function PageTurner({
  page,
  last,
  onPage,
}: {
  page: number;
  last: number;
  onPage(page: number): void;
}): ReactNode {
  // On its way to another number, the box may be empty or name no page.
  const [typed, setTyped] = useState<string>();
  const turnTo = (to: number): void => {
    if (Number.isInteger(to) && to >= 1 && to <= last) onPage(to);
  };
  // A button that is disabled outright would drop the focus, and the keys of the editor around it.
  return (
    <figcaption className="row apart small">
      <button type="button" className="small" aria-disabled={page <= 1} onClick={() => turnTo(page - 1)}>
        Previous<span className="unseen"> page</span>
      </button>
      <label className="check">
        Page
        <input
          className="inline"
          type="number"
          min={1}
          max={last}
          value={typed ?? page}
          onChange={({ target }) => {
            setTyped(target.value);
            turnTo(Number(target.value));
          }}
          onBlur={() => setTyped(undefined)}
        />
        of {last}
      </label>
      <button type="button" className="small" aria-disabled={page >= last} onClick={() => turnTo(page + 1)}>
        Next<span className="unseen"> page</span>
      </button>
    </figcaption>
  );
}
