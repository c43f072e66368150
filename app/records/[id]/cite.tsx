"use client";
import { Fragment, type ReactNode, useRef, useState } from "react";
import { Options } from "@/_ui/forms/labelled";
import { ExportLinks } from "@/_ui/links/export-links";
import type { FullRecord } from "./load";

/**
 * Copies an element by selecting it. Unlike the clipboard's own interface, this works without HTTPS. If the browser
 * refuses, the text stays selected for the reader to copy.
 */
function copy(element: HTMLElement): boolean {
  // The browser would take the page's colours and font along, where only the italics are wanted.
  function fill(event: ClipboardEvent): void {
    event.clipboardData?.setData("text/plain", element.textContent);
    event.clipboardData?.setData("text/html", element.innerHTML);
    event.preventDefault();
  }
  getSelection()?.selectAllChildren(element);
  document.addEventListener("copy", fill);
  const isCopied = document.execCommand("copy");
  document.removeEventListener("copy", fill);
  if (isCopied) getSelection()?.removeAllRanges();
  return isCopied;
}

export function Cite({ id, citations }: Pick<FullRecord, "id" | "citations">): ReactNode {
  const [chosen, setChosen] = useState(0);
  const [outcome, setOutcome] = useState("");
  const shown = useRef<HTMLParagraphElement>(null);
  function choose(at: number): void {
    setChosen(at);
    setOutcome("");
  }
  return (
    <section className="card stack tight">
      <h2 className="eyebrow">Cite</h2>
      <p ref={shown}>
        {citations[chosen]?.runs.map(({ text, italic }, at) => (
          <Fragment key={at}>{italic ? <i>{text}</i> : text}</Fragment>
        ))}
      </p>
      <p className="row small">
        <select
          className="inline"
          aria-label="Citation style"
          autoComplete="off"
          value={chosen}
          onChange={({ target }) => choose(Number(target.value))}
        >
          <Options of={citations.map(({ label }, at) => [at, label])} />
        </select>
        <button
          type="button"
          onClick={() =>
            setOutcome(shown.current && copy(shown.current) ? "Copied." : "It is selected. Press Ctrl+C or ⌘C.")
          }
        >
          Copy
        </button>
        <output className="quiet">{outcome}</output>
      </p>
      <ExportLinks label="Download" parameters={new URLSearchParams({ id })} />
      {/* The licences of the processor and of the styles ask for these words and this link. */}
      <p className="small quiet">
        citeproc-js implements the <a href="https://citationstyles.org/">Citation Style Language</a>. © Frank Bennett
      </p>
    </section>
  );
}
