"use client";
import type { ReactNode } from "react";
import { forgetUnsaved, NO_ANSWER, useUnsavedElsewhere } from "@/_lib/saving";
import { Link } from "../links/nav-link";

/** Tells of saves that failed after their page was left. */
export function UnsavedNotices(): ReactNode {
  const unsaved = useUnsavedElsewhere();
  if (unsaved.length === 0) return null;
  return (
    <div className="unsaved stack tight">
      {unsaved.map(({ name, href, failure }) => (
        <div key={href} className="notice failure row" role="alert">
          <p className="grow">{failure ? `${name} was not saved. ${failure}` : `${name}: ${NO_ANSWER}`}</p>
          <Link href={href}>Go back to it</Link>
          <button type="button" className="small" onClick={() => forgetUnsaved(href)}>
            Dismiss
          </button>
        </div>
      ))}
    </div>
  );
}

/** Says that an editor holds something that the library does not. */
export function NotSavedYet({ onDiscard, children }: { onDiscard(): void; children?: ReactNode }): ReactNode {
  return (
    <div className="notice row small">
      <p className="grow">What you typed is kept in this tab, and is not saved yet. {children}</p>
      <button type="button" className="small" onClick={onDiscard}>
        Discard it
      </button>
    </div>
  );
}
