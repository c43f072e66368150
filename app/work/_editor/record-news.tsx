import type { ReactNode } from "react";
import type { Fields } from "@/_lib/definitions";
import type { EditableFragment } from "@/_lib/generated/graphql";
import { useFields } from "@/_lib/use-fields";
import { fieldNews, isDecidedSince, standingNews } from "./news";
import type { Drafting } from "./values/draft";

function told(fields: Fields, seen: EditableFragment, latest: EditableFragment): string {
  const opening = isDecidedSince(seen, latest)
    ? `This record has changed. ${standingNews(seen, latest)}`
    : "A newer reading of this record has arrived.";
  return opening + fieldNews(fields, seen, latest);
}

/** What has happened to the record on the screen since it was opened. */
export function RecordNews({ draft }: { draft: Drafting }): ReactNode {
  const fields = useFields();
  const { record, waiting, replaced, typed } = draft;
  if (!waiting) return replaced && <output className="notice news small">{told(fields, replaced, record)}</output>;
  return (
    <div className="notice doubt stack tight small">
      <output className="news">{told(fields, record, waiting)}</output>
      <p className="row">
        <button type="button" className="small" onClick={() => draft.show(waiting)}>
          Show the new values
        </button>
        {Object.keys(typed).length > 0 && "What you typed stays."}
      </p>
    </div>
  );
}
