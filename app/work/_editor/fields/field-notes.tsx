import type { ReactNode } from "react";
import { useFields } from "@/_lib/use-fields";
import { dateOf } from "@/_lib/words";
import { TextButton } from "@/_ui/text-button";
import { type EditorField, type Line, linesIn } from "../values/entry";
import type { FieldPreview } from "../values/preview";
import { qualifiersInWords } from "../values/qualifiers";

/** Always in sight, since to approve a record is to vouch for its qualifiers too. */
export function Said({ entry, onOpen }: { entry: EditorField; onOpen(line: Line): void }): ReactNode {
  const fields = useFields();
  const lines = linesIn(entry);
  return lines.map((line) => {
    const words = qualifiersInWords(fields, entry.field, line);
    return (
      words && (
        <button key={line.at} type="button" className="said link small" tabIndex={-1} onClick={() => onOpen(line)}>
          {lines.length > 1 && <span>{line.text}</span>} {words}
        </button>
      )
    );
  });
}

interface PreviewNoteProps {
  entry: EditorField;
  preview: FieldPreview;
  onBody(line: Line): void;
}

/** Says what was typed will be stored as, where that is something else, or why it will be refused. */
export function PreviewNote({ entry, preview: { values = [], problem }, onBody }: PreviewNoteProps): ReactNode {
  const { type } = entry.field;
  const reworded = linesIn(entry).flatMap((line, index) => {
    const stored = values[index]?.text;
    // A date may be less than was typed, so it is always spelt out.
    return entry.typed && stored !== undefined && (stored !== line.text || type === "DATE") ? { line, stored } : [];
  });
  return (
    <output className={problem ? "reason small" : "stack tight quiet small"}>
      {problem ??
        reworded.map(({ line, stored }) => (
          <span key={line.at}>
            It will be stored as {type === "DATE" ? dateOf(stored) : `“${stored}”`}.{" "}
            {type === "NAME" && !line.agent && (
              <TextButton tabIndex={-1} onClick={() => onBody(line)}>
                No, “{line.text}” is a body
              </TextButton>
            )}
          </span>
        ))}
    </output>
  );
}
