import type { ReactNode } from "react";
import { Labelled } from "@/_ui/forms/labelled";

interface BoxProps {
  label: string;
  text: string;
  onChange(text: string): void;
  /** What someone else has saved meanwhile. */
  theirs: string | undefined;
}

export function MarkdownBox({ label, text, onChange, theirs }: BoxProps): ReactNode {
  return (
    <>
      <Labelled
        label={label}
        hint="In Markdown: ## Heading, **bold**, - list, [words](https://example.org). HTML is shown as text."
      >
        <textarea className="long" value={text} onChange={({ target }) => onChange(target.value)} />
      </Labelled>
      {theirs !== undefined && (
        <div className="notice doubt stack tight">
          <b>Saved by someone else meanwhile</b>
          <pre>{theirs || "(nothing)"}</pre>
        </div>
      )}
    </>
  );
}
