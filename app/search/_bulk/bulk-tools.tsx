"use client";
import dynamic from "next/dynamic";
import { type ReactNode, useEffect, useRef, useState } from "react";
import type { WholeSearch } from "./bulk-scope";

// Readers never need it, so it is not part of the page's script.
const BulkEdit = dynamic(async () => (await import("./bulk-edit")).BulkEdit);

export function BulkTools(props: WholeSearch): ReactNode {
  const [open, setOpen] = useState(false);
  const details = useRef<HTMLDetailsElement>(null);
  // A link may lead straight to it, and it may have been opened before this script had arrived.
  useEffect(() => {
    if (!details.current) return;
    if (location.hash === "#change") details.current.open = true;
    setOpen(details.current.open);
  }, []);
  // A change may leave the search with no records, and its Undo has to stay.
  const isNeeded = props.total > 0 || open;
  return (
    <details ref={details} hidden={!isNeeded} onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary className="small">Change many records</summary>
      {open && <BulkEdit {...props} />}
    </details>
  );
}
