import { uniq } from "es-toolkit";
import { type ReactNode, useState } from "react";
import { counted, labelOf, numberOf } from "@/_lib/words";
import { Table } from "@/_ui/table";
import { TextButton } from "@/_ui/text-button";
import { fieldsIn, textsIn } from "./marks";
import type { FoundRecord, PageReading } from "./requests";

const SHOWN = 50;

export const emptiedIn = ({ records }: PageReading): number =>
  records.flatMap(({ changes }) => changes.filter(({ after }) => after.length === 0)).length;

/** What saving would do to the library's records, in a sentence. */
export function outcomeOf(reading: PageReading): string {
  const { records, missed } = reading;
  const known = records.filter(({ record }) => record);
  if (known.length + missed.length === 0) return `${counted(records.length, "record")} found.`;
  const changed = known.filter(({ changes }) => changes.length > 0).length;
  const parts = [`${numberOf(records.length - known.length)} new`, `${numberOf(changed)} changed`];
  const lost = missed.length > 0 ? ` No longer found, and so sent to review: ${numberOf(missed.length)}.` : "";
  const emptied = emptiedIn(reading) > 0 ? ` Values that would be lost: ${numberOf(emptiedIn(reading))}.` : "";
  return `${counted(records.length, "record")} found: ${parts.join(", ")}.${emptied}${lost}`;
}

interface PreviewProps {
  reading: PageReading;
  onShow(record: FoundRecord): void;
  onReject(path: string): void;
}

/** The records as they would be saved. Those that would change come first. */
export function Preview({ reading, onShow, onReject }: PreviewProps): ReactNode {
  const [showsAll, setShowsAll] = useState(false);
  const dropped = reading.records.flatMap(({ changes }) => changes.map(({ field }) => field));
  const fields = uniq([...fieldsIn(reading), ...dropped]);
  const records = reading.records.toSorted((a, b) => Number(b.changes.length > 0) - Number(a.changes.length > 0));
  return (
    <section className="stack">
      <h2>The records</h2>
      <Table heads={[...fields.map(labelOf), ""]}>
        {records.slice(0, showsAll ? undefined : SHOWN).map((record, at) => {
          // Loose text has only the element that holds all the others too.
          const own = record.places.find(({ text }) => !text);
          return (
            <tr key={at} className="small">
              {fields.map((name) => {
                const before = record.changes.find(({ field }) => field === name)?.before;
                const text = textsIn(record, name).join("; ");
                return (
                  <td key={name} className="found">
                    {before && <del>{before.join("; ")}</del>} {before ? <ins>{text}</ins> : text}
                  </td>
                );
              })}
              <td className="whole">
                <TextButton onClick={() => onShow(record)}>Show</TextButton>{" "}
                {own && <TextButton onClick={() => onReject(own.at)}>Not a record</TextButton>}
              </td>
            </tr>
          );
        })}
      </Table>
      {!showsAll && records.length > SHOWN && (
        <p>
          <button type="button" onClick={() => setShowsAll(true)}>
            Show all {numberOf(records.length)}
          </button>
        </p>
      )}
    </section>
  );
}
