"use client";
import { type ReactNode, useState } from "react";
import { ask, graphql } from "@/_lib/api";
import type { AddToListMutation, CreateListMutation } from "@/_lib/generated/graphql";
import { refresh, useQuery } from "@/_lib/hooks";
import { counted, numberOf } from "@/_lib/words";
import { Dialog } from "@/_ui/dialog";
import { ActionButton } from "@/_ui/forms/form";
import { Link } from "@/_ui/links/nav-link";
import { Waiting } from "@/_ui/states";
import { NameForm } from "./name-form";
import { ADD_TO_LIST, CREATE_LIST, REMOVE_FROM_LIST } from "./requests";

const CHOICES = graphql(`
  query ListChoices($recordId: ID!, $isOne: Boolean!) {
    myLists {
      id
      name
      holds(recordId: $recordId) @include(if: $isOne)
    }
  }
`);

type NamedList = CreateListMutation["createList"];

/** For whoever is signed in: one record on its page, or the ticked hits of a search. */
export function AddToList({ recordIds, className }: { recordIds: string[]; className?: string }): ReactNode {
  const title = recordIds.length > 1 ? `Add ${counted(recordIds.length, "record")} to a list` : "Add to a list";
  return (
    <Dialog opener="Add to a list" title={title} className={className} disabled={recordIds.length === 0}>
      {() => <Choices recordIds={recordIds} />}
    </Dialog>
  );
}

function outcomeOf({ added, alreadyThere, notFound }: AddToListMutation["addToList"], name: string): string {
  return [
    `Added ${counted(added, "record")} to “${name}”.`,
    alreadyThere > 0 && `It had ${numberOf(alreadyThere)} already.`,
    notFound > 0 && `${numberOf(notFound)} can no longer be found.`,
  ]
    .filter(Boolean)
    .join(" ");
}

function Choices({ recordIds }: { recordIds: string[] }): ReactNode {
  const { data, error } = useQuery(CHOICES, { recordId: recordIds[0] ?? "", isOne: recordIds.length === 1 });
  const [outcome, setOutcome] = useState("");

  async function add({ id, name }: NamedList): Promise<void> {
    setOutcome("");
    const { addToList } = await ask(ADD_TO_LIST, { id, recordIds });
    setOutcome(outcomeOf(addToList, name));
  }
  async function remove({ id, name }: NamedList): Promise<void> {
    setOutcome("");
    await ask(REMOVE_FROM_LIST, { id, recordIds });
    setOutcome(`Removed from “${name}”.`);
  }
  async function addToNew(name: string): Promise<void> {
    setOutcome("");
    const { createList } = await ask(CREATE_LIST, { name });
    // The list has to show even if the records do not fit.
    await refresh();
    await add(createList);
  }

  return (
    <>
      <NameForm label="A new list" submit="Make it and add" onSubmit={addToNew} />
      {!data && <Waiting error={error} />}
      {data?.myLists.length === 0 && <p className="quiet">You have no lists yet. Only you will see them.</p>}
      <ul className="stack tight">
        {data?.myLists.map((list) => (
          <li key={list.id} className="row">
            <span className="grow">
              <Link href={`/lists/${list.id}`}>{list.name}</Link>{" "}
              {list.holds && <span className="badge good">On this list</span>}
            </span>
            <ActionButton className="small" onClick={() => (list.holds ? remove(list) : add(list))}>
              {list.holds ? "Remove" : "Add"}
              <span className="unseen"> {list.holds ? `from ${list.name}` : `to ${list.name}`}</span>
            </ActionButton>
          </li>
        ))}
      </ul>
      <output className={outcome ? "notice good" : "unseen"}>{outcome}</output>
    </>
  );
}
