import type { ReactNode } from "react";

interface TableProps {
  heads: ReactNode[];
  /** Its cells mean nothing without their headings, so it scrolls on a phone, a line to a row. */
  wide?: boolean;
  children: ReactNode;
}

export function Table({ heads, wide, children }: TableProps): ReactNode {
  return (
    // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- a wide table must scroll by keyboard too
    <div className={wide ? "scrolls wide" : "scrolls"} tabIndex={0}>
      <table>
        <thead>
          <tr>
            {heads.map((head, at) => (
              <th key={at} scope="col">
                {head || <span className="unseen">Actions</span>}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>{children}</tbody>
      </table>
    </div>
  );
}
