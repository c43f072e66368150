"use client";
import type { ReactNode } from "react";
import { IsAdmin } from "@/_lib/hooks";

export function AsViewer({ isAdmin, children }: { isAdmin: boolean; children: ReactNode }): ReactNode {
  return <IsAdmin value={isAdmin}>{children}</IsAdmin>;
}
