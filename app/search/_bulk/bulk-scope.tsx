import { type ReactNode, useState } from "react";
import type { SearchInput, SelectionInput } from "@/_lib/generated/graphql";
import { counted } from "@/_lib/words";
import { Check } from "@/_ui/forms/labelled";
import { Link } from "@/_ui/links/nav-link";
import { useTicks } from "./ticks";

export interface WholeSearch {
  search: SearchInput;
  total: number;
  totalIsExact: boolean;
}

/** The records that a change is for. */
export interface Scope {
  selection: SelectionInput;
  /** Such as "the 2 ticked records". */
  description: string;
}

/**
 * The ticked records, if there are any. The whole search is never the scope unless it was chosen, and that choice lapses
 * when the search or the ticks change.
 */
export function useScope({ search, total, totalIsExact }: WholeSearch): {
  scope?: Scope;
  choice: ReactNode;
  clear(): void;
} {
  const ticks = useTicks();
  const ids = ticks.ticked.map(({ id }) => id);
  const situation = JSON.stringify([ticks.searchKey, ids]);
  const [wholeIn, setWholeIn] = useState<string>();
  if (wholeIn !== undefined && wholeIn !== situation) setWholeIn(undefined);
  const isWhole = wholeIn === situation;
  const size = `${totalIsExact ? "" : "about "}${counted(total, "record")}`;
  const whole = { selection: { search }, description: `the whole search (${size})` };
  const ticked = ids.length > 0 ? { selection: { ids }, description: `the ${ticks.description}` } : undefined;
  const choice = (
    <fieldset className="stack tight">
      <legend className="eyebrow">Records to change</legend>
      <Check
        type="radio"
        name="scope"
        label={
          ticked ? `Only ${ticked.description}` : <span className="quiet">Only ticked records: there are none</span>
        }
        disabled={!ticked}
        checked={ticked !== undefined && !isWhole}
        onChange={() => setWholeIn(undefined)}
      />
      <Check
        type="radio"
        name="scope"
        label={`The whole search: ${size}, ticked or not`}
        disabled={total === 0}
        checked={isWhole}
        onChange={() => setWholeIn(situation)}
      />
      {ticked && !isWhole && (
        <details className="small">
          <summary>Which are ticked</summary>
          <ul>
            {ticks.ticked.map(({ id, title }) => (
              <li key={id}>
                <Link href={`/records/${id}`}>{title}</Link>
              </li>
            ))}
          </ul>
        </details>
      )}
    </fieldset>
  );
  function clear(): void {
    setWholeIn(undefined);
    ticks.set(ticks.ticked, false);
  }
  return { scope: isWhole ? whole : ticked, choice, clear };
}
