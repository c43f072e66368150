import type { Metadata } from "next";
import type { ReactNode } from "react";
import { Area } from "@/_ui/area";

export const metadata: Metadata = { title: "Admin" };

const TABS = {
  "/admin/collections": "Collections",
  "/admin/fields": "Fields",
  "/admin/rereading": "Read again",
  "/admin/people": "People",
  "/admin/groups": "Groups",
  "/admin/appearance": "Appearance",
  "/admin/usage": "Use",
  "/admin/exchange": "Library and exchange",
};

export default function Layout({ children }: { children: ReactNode }): ReactNode {
  return (
    <Area least="ADMIN" tabs={TABS}>
      {children}
    </Area>
  );
}
