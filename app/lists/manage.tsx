import type { ReactNode } from "react";
import { ask } from "@/_lib/api";
import { counted } from "@/_lib/words";
import { Dialog } from "@/_ui/dialog";
import { ActionButton } from "@/_ui/forms/form";
import { NameForm } from "./name-form";
import { DELETE_LIST, DELETE_SEARCH, RENAME_LIST, RENAME_SEARCH } from "./requests";

interface ManageProps {
  name: string;
  /** Asked before it is deleted. */
  question: string;
  onRename(name: string): Promise<unknown>;
  onDelete(): Promise<unknown>;
}

function Manage({ name, question, onRename, onDelete }: ManageProps): ReactNode {
  const which = <span className="unseen"> {name}</span>;
  return (
    <div className="row small">
      <Dialog opener={<>Rename{which}</>} title={`Rename “${name}”`} className="small">
        {(close) => (
          <NameForm label="Name" submit="Rename" suggested={name} onSubmit={(next) => onRename(next).then(close)} />
        )}
      </Dialog>
      <ActionButton className="small danger" confirm={question} onClick={onDelete}>
        Delete{which}
      </ActionButton>
    </div>
  );
}

export function ManageList({
  list: { id, name, size },
  onDeleted,
}: {
  list: { id: string; name: string; size: number };
  onDeleted?: () => void;
}): ReactNode {
  return (
    <Manage
      name={name}
      question={`Delete the list “${name}”, with ${counted(size, "record")} on it? This cannot be undone. The records stay in the library.`}
      onRename={(next) => ask(RENAME_LIST, { id, name: next })}
      onDelete={() => ask(DELETE_LIST, { id }).then(onDeleted)}
    />
  );
}

export function ManageSearch({ search: { id, name } }: { search: { id: string; name: string } }): ReactNode {
  return (
    <Manage
      name={name}
      question={`Delete the saved search “${name}”? This cannot be undone.`}
      onRename={(next) => ask(RENAME_SEARCH, { id, name: next })}
      onDelete={() => ask(DELETE_SEARCH, { id })}
    />
  );
}
