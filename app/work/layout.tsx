import type { Metadata } from "next";
import type { ReactNode } from "react";
import { Area } from "@/_ui/area";

export const metadata: Metadata = { title: "Workbench" };

const TABS = {
  "/work": "Overview",
  "/work/imports": "Imports",
  "/work/review": "Review",
  "/work/deposits": "Deposits",
  "/work/classes": "Classes",
  "/work/ontologies": "Ontologies",
  "/work/duplicates": "Duplicates",
  "/work/names": "Names",
  "/work/spreadsheets": "Spreadsheets",
  "/work/history": "History",
};

export default function Layout({ children }: { children: ReactNode }): ReactNode {
  return (
    <Area least="CATALOGUER" tabs={TABS}>
      {children}
    </Area>
  );
}
