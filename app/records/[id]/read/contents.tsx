import { memo, type ReactNode } from "react";
import type { Outline } from "./pdfjs/open";

interface HeadingsProps {
  outline: Outline;
  onChoose(heading: Outline[number]): void;
}

/** A book has hundreds, and the reader around them changes with every scroll. */
export const Headings = memo(function Level({ outline, onChoose }: HeadingsProps): ReactNode {
  return (
    <ol>
      {outline.map((heading, at) => (
        <li key={at}>
          <button type="button" dir="auto" disabled={!heading.dest} onClick={() => onChoose(heading)}>
            {heading.title.trim() || "Untitled"}
          </button>
          {heading.items.length > 0 && <Level outline={heading.items} onChoose={onChoose} />}
        </li>
      ))}
    </ol>
  );
});
