import type { ReactNode } from "react";
import { graphql } from "@/_lib/api";
import { askForPage, type PageProps, toSearchParams } from "@/_lib/server";
import { Link } from "@/_ui/links/nav-link";
import { LinkForm } from "./form";

const LINK = graphql(`
  query LinkKind($token: String!) {
    link(token: $token)
    invitedAddress(token: $token)
  }
`);

/** Serves every link that works once: set-up, invitation and reset. */
export default async function LinkPage({ searchParams }: PageProps): Promise<ReactNode> {
  const token = toSearchParams(await searchParams).get("token") ?? "";
  const { link, invitedAddress } = await askForPage(LINK, { token });
  return (
    <div className="narrow stack">
      <h1>
        {link
          ? { SETUP: "Set up your library", JOIN: "Join this library", RESET: "Choose a new password" }[link]
          : "This link no longer works"}
      </h1>
      {link ? (
        <LinkForm token={token} kind={link} email={invitedAddress ?? undefined} />
      ) : (
        <p>
          It has been used or revoked, or has expired. <Link href="/sign-in">Sign in</Link>, or ask an admin for
          another.
        </p>
      )}
    </div>
  );
}
