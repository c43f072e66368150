import type { ReactNode } from "react";
import type { PreviewSpreadsheetQuery } from "@/_lib/generated/graphql";
import { counted } from "@/_lib/words";
import { Check } from "@/_ui/forms/labelled";
import { Link } from "@/_ui/links/nav-link";

interface LessonsProps {
  lessons: PreviewSpreadsheetQuery["previewSpreadsheet"]["lessons"];
  teach: boolean;
  onChange(teach: boolean): void;
}

/** What a spreadsheet would do beyond its own rows, and the choice not to. */
export function Lessons({ lessons, teach, onChange }: LessonsProps): ReactNode {
  return (
    <div className="notice stack tight">
      <Check
        label={`Teach ${lessons.length === 1 ? "the class" : "the classes"} with these values`}
        checked={teach}
        onChange={({ target }) => onChange(target.checked)}
      />
      {teach ? (
        lessons.map(({ class: { id, name }, rows, otherRecords }) => (
          <p key={id}>
            {counted(rows, "row")} will teach <Link href={`/work/classes/${id}`}>{name}</Link>.{" "}
            {otherRecords > 0
              ? `${counted(otherRecords, "other record")} of that class may be read again, and change.`
              : "No other record will be read again."}
          </p>
        ))
      ) : (
        <p>Only the records below will change.</p>
      )}
    </div>
  );
}
