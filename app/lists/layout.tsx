import "./lists.css";
import type { Metadata } from "next";
import type { ReactNode } from "react";
import { Area } from "@/_ui/area";

export const metadata: Metadata = { title: "My lists" };

export default function Layout({ children }: { children: ReactNode }): ReactNode {
  return <Area least="MEMBER">{children}</Area>;
}
