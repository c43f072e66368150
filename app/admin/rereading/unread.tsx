import type { ReactNode } from "react";
import { graphql } from "@/_lib/api";
import type { UnreadFragment } from "@/_lib/generated/graphql";
import { counted, numberOf } from "@/_lib/words";

graphql(`
  fragment Unread on UnreadDocument {
    failure
    document {
      id
      name
    }
  }
`);

/** `failures` are the first of `count`. */
export function UnreadDocuments({ failures, count }: { failures: UnreadFragment[]; count: number }): ReactNode {
  if (count === 0) return null;
  return (
    <div className="notice doubt small">
      <p>
        {counted(count, "document")} could not be read, and{" "}
        {count === 1 ? "its record stays as it is" : "their records stay as they are"}. Importing the same file again
        mends a damaged original.
      </p>
      <ul>
        {failures.map(({ document, failure }) => (
          <li key={document.id}>
            <b>{document.name}</b>: {failure}
          </li>
        ))}
        {count > failures.length && <li>And {numberOf(count - failures.length)} more.</li>}
      </ul>
    </div>
  );
}
