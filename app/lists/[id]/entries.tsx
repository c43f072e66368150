import { type ReactNode, useState } from "react";
import { ask, graphql } from "@/_lib/api";
import type { ListedFragment } from "@/_lib/generated/graphql";
import { bylineOf, dateOf } from "@/_lib/words";
import { Cover } from "@/_ui/documents/cover";
import { titleOf } from "@/_ui/documents/shelf";
import { ActionButton } from "@/_ui/forms/form";
import { Link } from "@/_ui/links/nav-link";
import { StateBadge } from "@/_ui/states";
import { ADD_TO_LIST, REMOVE_FROM_LIST } from "../requests";

graphql(`
  fragment Listed on Record {
    ...Card
    state
    publisher
  }
`);

/** A record that is removed keeps its row, with an Undo, until the page is left. So no other row moves under the pointer. */
export function Entries({ listId, records }: { listId: string; records: ListedFragment[] }): ReactNode {
  const [lastRows, setLastRows] = useState<ListedFragment[]>([]);
  const [touchedIds, setTouchedIds] = useState<string[]>([]);
  const [removedIds, setRemovedIds] = useState<string[]>([]);
  const staying = lastRows.filter(({ id }) => touchedIds.includes(id) || records.some((record) => record.id === id));
  const rows = [...staying, ...records.filter((record) => !staying.some(({ id }) => id === record.id))];

  async function remove(id: string): Promise<void> {
    setLastRows(rows);
    setTouchedIds((ids) => [...ids, id]);
    await ask(REMOVE_FROM_LIST, { id: listId, recordIds: [id] });
    setRemovedIds((ids) => [...ids, id]);
  }
  async function putBack(id: string): Promise<void> {
    await ask(ADD_TO_LIST, { id: listId, recordIds: [id] });
    setRemovedIds((ids) => ids.filter((one) => one !== id));
  }

  return (
    <ol>
      {rows.map((record) => {
        const isRemoved = removedIds.includes(record.id);
        return (
          <li key={record.id} className={isRemoved ? "hit removed" : "hit"}>
            <ListedRecord record={record} />
            <ActionButton className="small" onClick={() => (isRemoved ? putBack(record.id) : remove(record.id))}>
              {isRemoved ? "Undo" : "Remove"}
              <span className="unseen"> {isRemoved ? `the removal of ${titleOf(record)}` : titleOf(record)}</span>
            </ActionButton>
          </li>
        );
      })}
    </ol>
  );
}

function ListedRecord({ record }: { record: ListedFragment }): ReactNode {
  const href = `/records/${record.id}`;
  return (
    <>
      <Link className="thumb plain" href={href} tabIndex={-1} aria-hidden>
        <Cover id={record.document?.id} title={record.title} />
      </Link>
      <div className="stack tight">
        <h2>
          <Link className="plain" href={href}>
            {titleOf(record)}
          </Link>
        </h2>
        {record.creators.length > 0 && <p>{bylineOf(record.creators)}</p>}
        <p className="quiet small">
          {[record.date && dateOf(record.date), record.publisher].filter(Boolean).join(" · ")}{" "}
          {record.state === "NEEDS_REVIEW" && <StateBadge state={record.state} />}
        </p>
      </div>
    </>
  );
}
