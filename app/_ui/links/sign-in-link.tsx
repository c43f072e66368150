"use client";
import { usePathname, useSearchParams } from "next/navigation";
import type { ReactNode } from "react";
import { Link } from "./nav-link";

/** Nobody wants to come back to these once they have signed in. */
const WAYS_IN = ["/", "/sign-in", "/join", "/reset", "/setup"];

/** A link to the sign-in page, which then leads back to this one. */
export function SignInLink({ children }: { children: ReactNode }): ReactNode {
  const path = usePathname();
  const parameters = useSearchParams();
  const here = parameters.size > 0 ? `${path}?${parameters}` : path;
  const next = WAYS_IN.includes(path) ? parameters.get("next") : here;
  return (
    <Link
      href={next ? `/sign-in?${new URLSearchParams({ next })}` : "/sign-in"}
      rel="nofollow"
      aria-current={path === "/sign-in" ? "page" : undefined}
    >
      {children}
    </Link>
  );
}
