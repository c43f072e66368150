import { uniq } from "es-toolkit";
import { type ReactNode, useRef } from "react";
import { useKeys } from "@/_lib/hooks";
import { counted, numberOf } from "@/_lib/words";
import { placeOf, totalOf } from "./matches";
import type { Find } from "./use-find";

function countOf({ typed, terms, found, error, current }: Find): string {
  if (error || (terms.length === 0 && !typed?.trim())) return "";
  if (!found) return "Finding…";
  const total = totalOf(found.pages);
  if (total === 0) return "No matches";
  return current
    ? `${numberOf(placeOf(current, found.pages))} of ${numberOf(total)}`
    : counted(total, "match", "matches");
}

export function FindBox({ find, onLeave }: { find: Find; onLeave(): void }): ReactNode {
  const box = useRef<HTMLInputElement>(null);
  const isIdle = !find.found?.pages.length;
  // The browser's own find would see only the few pages that are drawn.
  useKeys((event) => {
    const isCommand = event.ctrlKey || event.metaKey;
    if (isCommand ? event.key === "f" : event.key === "/" && !(event.target instanceof HTMLInputElement)) {
      event.preventDefault();
      box.current?.select();
      box.current?.focus();
    } else if (event.key === "F3" || (isCommand && event.key.toLowerCase() === "g")) {
      event.preventDefault();
      find.step(event.shiftKey ? -1 : 1);
    }
  });
  return (
    <search className="find">
      <input
        ref={box}
        type="search"
        aria-label="Find in this document"
        placeholder="Find in this document"
        enterKeyHint="search"
        maxLength={200}
        value={find.typed ?? uniq(find.terms.map((term) => term.toLowerCase())).join(", ")}
        onChange={({ target }) => find.type(target.value)}
        onKeyDown={(event) => {
          if (event.key === "Enter") find.step(event.shiftKey ? -1 : 1);
          if (event.key === "Escape") {
            // Otherwise the browser empties the box, and the marks go.
            event.preventDefault();
            onLeave();
          }
        }}
      />
      <output className="quiet">{countOf(find)}</output>
      <button type="button" aria-label="Previous match" aria-disabled={isIdle} onClick={() => find.step(-1)}>
        ↑
      </button>
      <button type="button" aria-label="Next match" aria-disabled={isIdle} onClick={() => find.step(1)}>
        ↓
      </button>
    </search>
  );
}
