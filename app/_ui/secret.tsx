"use client";
import type { ReactNode } from "react";
import { Input } from "./forms/labelled";

/** Something to copy and pass on. */
export function Secret({ label, value }: { label: string; value: string }): ReactNode {
  return (
    <div className="notice good">
      <Input label={label} readOnly value={value} onFocus={({ target }) => target.select()} />
    </div>
  );
}
