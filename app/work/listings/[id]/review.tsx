import { type ReactNode, useEffect, useMemo, useRef, useState } from "react";
import { labelOf, numberOf } from "@/_lib/words";
import { Link } from "@/_ui/links/nav-link";
import { StateBadge } from "@/_ui/states";
import { TextButton } from "@/_ui/text-button";
import { Frame } from "./frame";
import { fieldsIn, marksOf } from "./marks";
import { bringIntoView, tint } from "./paint";
import { overlap, type PlaceInPage, rangeOf } from "./places";
import type { FoundRecord, PageReading, ShownListing } from "./requests";

const PARTS = ["Kept", "Repaired", "Discarded"] as const;

interface ReviewProps {
  shown: ShownListing;
  reading: PageReading | undefined;
  /** The record to show first. */
  recordId: string | null;
}

/** A page beside what was kept, repaired and discarded of it. */
export function Review({ shown, reading, recordId }: ReviewProps): ReactNode {
  const [page, setPage] = useState<Document>();
  const [part, setPart] = useState<(typeof PARTS)[number]>("Kept");
  const [picked, setPicked] = useState<PlaceInPage[]>();
  const list = useRef<HTMLUListElement>(null);
  const { records = [], discarded = [], missed = [] } = reading ?? {};
  const chosen = picked ?? records.find(({ record }) => record && record.id === recordId)?.places;
  const fields = useMemo(() => fieldsIn(reading).map((name) => ({ name })), [reading]);
  const marks = useMemo(() => marksOf(reading, fields, chosen), [reading, fields, chosen]);
  const lists = { Kept: records, Repaired: records.filter(({ repairs }) => repairs.length > 0), Discarded: discarded };

  const first = picked ? undefined : chosen?.[0];
  useEffect(() => page && bringIntoView(page, first), [page, first]);
  useEffect(() => {
    const row = list.current?.querySelector<HTMLElement>("[aria-current]");
    if (list.current && row && chosen) list.current.scrollTop = row.offsetTop - list.current.clientHeight / 3;
  }, [chosen]);
  function point(range: Range): void {
    if (!page) return;
    const isThere = ({ places }: { places: PlaceInPage[] }): boolean =>
      places.some((place) => overlap(rangeOf(page, place) ?? page.createRange(), range));
    const record = records.find(isThere);
    const chunk = discarded.find(isThere);
    if (record ?? chunk) setPart(record ? "Kept" : "Discarded");
    setPicked((record ?? chunk)?.places ?? []);
  }
  function show(places: PlaceInPage[]): void {
    setPicked(places);
    if (page) bringIntoView(page, places[0]);
  }

  return (
    <div className="spread pointing">
      <Frame documentId={shown.documentId} page={page} onPage={setPage} marks={marks} onPoint={point} />
      {reading && (
        <div className="stack">
          <p className="row small">
            {fields.map(({ name }, at) => (
              <mark key={name} className="tint" style={tint(at)}>
                {labelOf(name)}
              </mark>
            ))}
          </p>
          <div className="row small">
            {PARTS.map((name) => (
              <label key={name} className="check">
                <input type="radio" name="part" checked={part === name} onChange={() => setPart(name)} />
                {name} {numberOf(lists[name].length)}
              </label>
            ))}
          </div>
          <ul ref={list} className="found-list small" aria-label={part}>
            {lists[part].map((one, at) => (
              <li key={at} className="stack tight" aria-current={one.places === chosen || undefined}>
                <TextButton onClick={() => show(one.places)}>
                  <span className="clamp">{"title" in one ? (one.record?.title ?? one.title) : one.text}</span>
                </TextButton>
                {"title" in one ? <About found={one} /> : <p className="quiet">{one.reason}</p>}
              </li>
            ))}
          </ul>
          {lists[part].length === 0 && <p className="quiet small">Nothing on this page was {part.toLowerCase()}.</p>}
          {missed.length > 0 && (
            <details className="small" open={missed.some(({ id }) => id === recordId)}>
              <summary>Imported, and not found by the ontology as it is now: {numberOf(missed.length)}</summary>
              {missed.map(({ id, title }) => (
                <p key={id}>
                  <Link href={`/records/${id}`}>{title ?? "Untitled"}</Link>
                </p>
              ))}
            </details>
          )}
        </div>
      )}
    </div>
  );
}

function About({ found: { record, repairs, changes } }: { found: FoundRecord }): ReactNode {
  return (
    <>
      {repairs.map(({ kind, note }, at) => (
        <p key={at} className="quiet">
          <span className="badge doubt">{kind}</span> {note}
        </p>
      ))}
      {changes.length > 0 && (
        <p className="quiet">Reading it again would change: {changes.map(({ field }) => labelOf(field)).join(", ")}.</p>
      )}
      {record ? (
        <p className="row">
          <StateBadge state={record.state} />
          <Link href={`/records/${record.id}`}>Its record</Link>
          <Link href={`/work/records/${record.id}`}>Correct it</Link>
        </p>
      ) : (
        <p className="quiet">It becomes a record when the listing is read again.</p>
      )}
    </>
  );
}
