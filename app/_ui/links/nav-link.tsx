"use client";
import NextLink from "next/link";
import { usePathname } from "next/navigation";
import type { ComponentProps, ReactNode } from "react";

/** Every page is rendered afresh, so fetching ahead would only multiply the server's work. */
export function Link(props: ComponentProps<typeof NextLink>): ReactNode {
  return <NextLink prefetch={false} {...props} />;
}

export function ButtonLink(props: ComponentProps<typeof NextLink>): ReactNode {
  return <Link className="button" {...props} />;
}

export function NavLink({
  href,
  within = href,
  exact,
  children,
}: {
  href: string;
  within?: string;
  exact?: boolean;
  children: ReactNode;
}): ReactNode {
  const path = usePathname();
  return (
    <Link href={href} aria-current={(exact ? path === href : path.startsWith(within)) ? "page" : undefined}>
      {children}
    </Link>
  );
}
