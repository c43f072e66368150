import { type ReactNode, useState } from "react";
import { useKeys } from "@/_lib/hooks";
import { numberOf, percent } from "@/_lib/words";
import type { Opened, ViewerState } from "./pdfjs/open";

interface ToolProps {
  opened: Opened | undefined;
  view: ViewerState | undefined;
}

export function PageBox({ opened, view, last }: ToolProps & { last: number }): ReactNode {
  const [typed, setTyped] = useState<string>();
  function go(): void {
    const page = parseInt(typed ?? "");
    if (!Number.isNaN(page)) opened?.goToPage(Math.min(last, Math.max(1, page)));
    setTyped(undefined);
  }
  return (
    <label className="page-box">
      <span className="unseen">Page</span>
      <input
        inputMode="numeric"
        enterKeyHint="go"
        value={typed ?? view?.page ?? ""}
        onChange={({ target }) => setTyped(target.value)}
        onFocus={({ target }) => target.select()}
        onBlur={go}
        onKeyDown={({ key }) => key === "Enter" && go()}
      />
      <span className="quiet">of {numberOf(last)}</span>
    </label>
  );
}

export function Zoom({ opened, view }: ToolProps): ReactNode {
  useKeys(({ key, target, ctrlKey, metaKey, altKey }) => {
    if (target instanceof HTMLInputElement || ctrlKey || metaKey || altKey) return;
    if (key === "+" || key === "=") opened?.zoom(1);
    if (key === "-") opened?.zoom(-1);
    if (key === "0") opened?.fit();
  });
  return (
    <div className="zoom">
      <button type="button" aria-label="Zoom out" onClick={() => opened?.zoom(-1)}>
        −
      </button>
      <button type="button" className="scale" title="Fit the width, or the whole page" onClick={() => opened?.fit()}>
        <span className="unseen">Fit. Now </span>
        {percent(view?.scale)}
      </button>
      <button type="button" aria-label="Zoom in" onClick={() => opened?.zoom(1)}>
        +
      </button>
      <button type="button" aria-label="Rotate" title="Rotate" onClick={() => opened?.rotate()}>
        <svg viewBox="0 0 16 16" aria-hidden>
          <path d="M13 8a5 5 0 1 1-1.6-3.7L13 6M13 2.5V6H9.5" />
        </svg>
      </button>
    </div>
  );
}
