"use client";
import { type ReactNode, useState } from "react";
import { ask } from "@/_lib/api";
import { Dialog } from "@/_ui/dialog";
import { Link } from "@/_ui/links/nav-link";
import { NameForm } from "./name-form";
import { SAVE_SEARCH } from "./requests";

const LONGEST_SUGGESTION = 80;

/** For whoever is signed in. `parameters` are those of the search page's address, as a string. */
export function SaveSearch({ parameters, className }: { parameters: string; className?: string }): ReactNode {
  return (
    <Dialog opener="Save this search" title="Save this search" className={className}>
      {() => <Saving parameters={parameters} />}
    </Dialog>
  );
}

function suggestionFor(parameters: string): string {
  const asked = [...new URLSearchParams(parameters)].filter(([name, value]) => name !== "sort" && value !== "");
  const words = asked.map(([, value]) => value).join(", ");
  return words.slice(0, LONGEST_SUGGESTION) || "All records";
}

/** The form that had the focus has gone. */
const takeFocus = (link: HTMLElement | null): void => link?.focus();

function Saving({ parameters }: { parameters: string }): ReactNode {
  const [savedAs, setSavedAs] = useState<string>();
  async function save(name: string): Promise<void> {
    const { saveSearch } = await ask(SAVE_SEARCH, { name, parameters });
    setSavedAs(saveSearch.name);
  }
  return (
    <>
      {!savedAs && <NameForm label="Name" submit="Save" suggested={suggestionFor(parameters)} onSubmit={save} />}
      <output className={savedAs ? "notice good" : "unseen"}>
        {savedAs && (
          <>
            Saved as “{savedAs}”, under{" "}
            <Link href="/lists" ref={takeFocus}>
              My lists
            </Link>
            .
          </>
        )}
      </output>
    </>
  );
}
