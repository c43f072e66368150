import type { ReactNode } from "react";

/** A page's heading, with a line or two about it. */
export function PageHead({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <div>
      <h1>{title}</h1>
      <p className="quiet">{children}</p>
    </div>
  );
}
