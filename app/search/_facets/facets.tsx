"use client";
import { sumBy } from "es-toolkit";
import { useSearchParams } from "next/navigation";
import { type ReactNode, useState } from "react";
import { counted, numberOf } from "@/_lib/words";
import { Link } from "@/_ui/links/nav-link";
import { type Later, useLater } from "../later";
import { changed, toggled } from "../state";
import type { Facet } from "./facet-list";
import { RangeForm } from "./range-form";

const SHOWN = 6;
const MOST_BARS = 40;

/** A column beside the hits. On a phone, it unfolds above them. `found` says how many those are. */
export function Facets({ facets, found }: { facets: Later<Facet[]>; found: string }): ReactNode {
  const { value, isWaiting } = useLater(facets);
  const [isOpen, setIsOpen] = useState(false);
  function showResults(): void {
    setIsOpen(false);
    document.getElementById("results")?.focus();
  }
  return (
    <aside className="filters" aria-label="Filters" aria-busy={isWaiting}>
      <button className="unfolds small" aria-expanded={isOpen} onClick={() => setIsOpen(!isOpen)}>
        Filters
      </button>
      <div className="stack facets">
        <button className="skip" onClick={showResults}>
          Skip to the results
        </button>
        {value === undefined && <p className="quiet small">Counting…</p>}
        {value === null && (
          <p className="quiet small">The filters could not be counted. Reload the page to try again.</p>
        )}
        {value?.length === 0 && <p className="quiet small">There is nothing to filter.</p>}
        {value?.some(({ isEstimate }) => isEstimate) && (
          <p className="quiet small">These counts are estimates, since too many records may have the phrase.</p>
        )}
        {value?.map((facet) => (
          <section key={facet.name} className="facet stack tight plain">
            <h2 className="eyebrow">{facet.label}</h2>
            <Choice facet={facet} />
          </section>
        ))}
        <button className="folds primary" onClick={showResults}>
          Show {found}
        </button>
      </div>
    </aside>
  );
}

function Choice({ facet }: { facet: Facet }): ReactNode {
  if (facet.name === "year") return <Years facet={facet} />;
  if (typeof facet.min !== "number") return <Values facet={facet} />;
  return <RangeForm facet={facet.name} label={facet.label} min={facet.min} max={facet.max ?? ""} />;
}

function Values({ facet: { name, values } }: { facet: Facet }): ReactNode {
  const parameters = useSearchParams();
  const items = values.map(({ value, label, count }) => (
    <li key={value}>
      <Link
        href={toggled(parameters, name, value)}
        scroll={false}
        title={value}
        aria-current={parameters.has(name, value) || undefined}
      >
        <span>{label}</span>
        <span className="quiet">{numberOf(count)}</span>
      </Link>
    </li>
  ));
  return (
    <>
      <ul>{items.slice(0, SHOWN)}</ul>
      {items.length > SHOWN && (
        <details>
          <summary className="small">More</summary>
          <ul>{items.slice(SHOWN)}</ul>
        </details>
      )}
    </>
  );
}

function Years({ facet: { values } }: { facet: Facet }): ReactNode {
  const parameters = useSearchParams();
  const first = Number(values[0]?.value);
  const last = Number(values.at(-1)?.value);
  const step = Math.ceil((last - first + 1) / MOST_BARS);
  const bars = Array.from({ length: Math.floor((last - first) / step) + 1 }, (_, at) => {
    const from = first + at * step;
    const to = from + step - 1;
    const within = values.filter(({ value }) => Number(value) >= from && Number(value) <= to);
    return { from, to, count: sumBy(within, ({ count }) => count) };
  });
  const highest = Math.max(...bars.map(({ count }) => count));
  return (
    <>
      {/* The bars are a short cut for the pointer. The form under them does the same by keyboard. */}
      <div className="histogram" aria-hidden>
        {bars.map(({ from, to, count }) => (
          <Link
            key={from}
            tabIndex={-1}
            scroll={false}
            href={changed(parameters, { year: `${from}..${to}` })}
            title={`${from}${to > from ? `–${to}` : ""}: ${counted(count, "record")}`}
            style={{ height: `${(100 * count) / highest}%` }}
          />
        ))}
      </div>
      <RangeForm facet="year" label="Year" min={first} max={last} />
    </>
  );
}
