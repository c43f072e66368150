import { type ReactNode, useState } from "react";
import { graphql } from "@/_lib/api";
import type { CardFragment } from "@/_lib/generated/graphql";
import { useQuery, useSettled } from "@/_lib/hooks";
import { Failure } from "@/_ui/states";
import { TextButton } from "@/_ui/text-button";
import { joined, linesIn, withParts, withText } from "../values/entry";
import type { ControlProps } from "./control";
import { Finder } from "./suggestions";

const LINKED = graphql(`
  query LinkedRecord($id: ID!) {
    record(id: $id) {
      ...Card
    }
  }
`);
const FIND = graphql(`
  query FindRecordToLink($query: String!) {
    search(query: $query, first: 7) {
      hits {
        record {
          ...Card
        }
      }
    }
  }
`);

const PAUSE_MS = 200;
/** A record's id, alone or at the end of its address. */
const ID = /(?:^|\/records\/)([\dA-Z]{26})(?:[/?#]|$)/;

const noteOn = ({ creators, date }: CardFragment): string =>
  [creators[0], date?.slice(0, 4)].filter(Boolean).join(" · ");

function Linked({ id, onRemove }: { id: string; onRemove(): void }): ReactNode {
  const { data, error } = useQuery(LINKED, { id });
  const title = data?.record ? (data.record.title ?? "Untitled") : id;
  return (
    <p className="row small">
      <span className="grow">
        {data?.record === null ? (
          "A record that is no longer there"
        ) : (
          // In a tab of its own, so that a queue keeps its place.
          <a href={`/records/${id}`} target="_blank" rel="noreferrer" tabIndex={-1}>
            {data || error ? title : "Loading…"}
          </a>
        )}{" "}
        <span className="quiet">{data?.record && noteOn(data.record)}</span>
      </span>
      <TextButton onClick={onRemove}>
        Remove<span className="unseen"> the link to {title}</span>
      </TextButton>
    </p>
  );
}

/** Links to other records, which are picked by searching. */
export function LinkControl({
  entry,
  box,
  onChange,
  recordId,
}: ControlProps & { recordId: string | undefined }): ReactNode {
  const { field } = entry;
  const lines = linesIn(entry);
  const ids = lines.map(({ text }) => text);
  const [text, setText] = useState("");
  const settled = useSettled(text, PAUSE_MS);
  // Enter must never take a hit of what stood there a moment ago.
  const query = settled === text ? text.trim() : "";
  const id = ID.exec(query)?.[1];
  const byId = useQuery(LINKED, id ? { id } : null);
  const byWords = useQuery(FIND, query && !id ? { query } : null);
  const found = byId.data ? [byId.data.record ?? []].flat() : byWords.data?.search.hits.map(({ record }) => record);
  const suggestions = (found ?? [])
    .filter((record) => record.id !== recordId && !ids.includes(record.id))
    .map((record) => ({
      key: record.id,
      label: record.title ?? "Untitled",
      note: noteOn(record),
      pick: () => onChange(withText(entry, joined(field, [...(field.repeatable ? ids : []), record.id]))),
    }));
  return (
    <>
      <Finder
        {...box}
        label={field.label}
        placeholder="Search for a record, or paste its address"
        text={text}
        onText={setText}
        suggestions={suggestions}
      />
      <output className="quiet small">{found && suggestions.length === 0 && "No other record fits that."}</output>
      <Failure error={(byId.error ?? byWords.error)?.message} />
      {lines.map((line) => (
        <Linked key={line.text} id={line.text} onRemove={() => onChange(withParts(entry, line.at, []))} />
      ))}
    </>
  );
}
