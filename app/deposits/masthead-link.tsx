import type { ReactNode } from "react";
import { graphql } from "@/_lib/api";
import { askForPage } from "@/_lib/server";
import { NavLink } from "@/_ui/links/nav-link";

const IS_DEPOSITOR = graphql(`
  query IsDepositor {
    isDepositor
  }
`);

export async function DepositsLink(): Promise<ReactNode> {
  const { isDepositor } = await askForPage(IS_DEPOSITOR);
  return isDepositor && <NavLink href="/deposits">My deposits</NavLink>;
}
