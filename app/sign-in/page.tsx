import type { Metadata } from "next";
import type { ReactNode } from "react";
import { type PageProps, viewer } from "@/_lib/server";
import { Link } from "@/_ui/links/nav-link";
import { Failure } from "@/_ui/states";
import { SignInForm } from "./form";

export const metadata: Metadata = { title: "Sign in" };

const DISABLED = "Your account has been disabled. Ask an admin if you need it again.";
const NO_ACCOUNT = "Your organisation’s sign-in did not lead to an account here. Ask an admin for an invitation.";

export default async function SignIn({ searchParams }: PageProps): Promise<ReactNode> {
  const [{ library }, { error }] = await Promise.all([viewer(), searchParams]);
  return (
    <div className="narrow stack">
      <h1>Sign in</h1>
      {error && <Failure error={error === "ACCOUNT_DISABLED" ? DISABLED : NO_ACCOUNT} />}
      <SignInForm openId={library.openId} />
      {library.sendsMail && (
        <p className="small">
          <Link href="/forgot-password">Forgot your password?</Link>
        </p>
      )}
      <p className="quiet small">
        {library.needsSetup
          ? "Nobody has an account yet. Open the link that Recto printed when it started."
          : `For an account${library.sendsMail ? "" : " or a new password"}, ask an admin for a link.`}
      </p>
    </div>
  );
}
