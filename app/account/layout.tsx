import type { Metadata } from "next";
import type { ReactNode } from "react";
import { Area } from "@/_ui/area";

export const metadata: Metadata = { title: "Your account" };

const TABS = {};

export default function Layout({ children }: { children: ReactNode }): ReactNode {
  return (
    <Area least="MEMBER" tabs={TABS}>
      {children}
    </Area>
  );
}
