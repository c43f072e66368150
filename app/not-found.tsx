import type { ReactNode } from "react";
import { viewer } from "./_lib/server";
import { Link } from "./_ui/links/nav-link";
import { SignInLink } from "./_ui/links/sign-in-link";

/** It is the same for what is closed and for what never was. */
export default async function NotFound(): Promise<ReactNode> {
  const { me } = await viewer();
  return (
    <div className="empty">
      <h1>Nothing is here</h1>
      <p>
        It may have been withdrawn, or be only for{" "}
        {me ? (
          "other people"
        ) : (
          <>
            those who <SignInLink>sign in</SignInLink>
          </>
        )}
        . Or try a <Link href="/search">search</Link>.
      </p>
    </div>
  );
}
