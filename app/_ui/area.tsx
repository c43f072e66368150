import { headers } from "next/headers";
import { redirect } from "next/navigation";
import type { ReactNode } from "react";
import type { Role } from "@/_lib/generated/graphql";
import { hasRole } from "@/_lib/roles";
import { fieldDefinitions, viewer } from "@/_lib/server";
import { AsViewer } from "./as-viewer";
import { NavLink } from "./links/nav-link";

/** Pages for one role and those above it. It spares the others a page of refusals. */
export async function Area({
  least,
  tabs,
  children,
}: {
  least: Role;
  tabs?: Record<string, string>;
  children: ReactNode;
}): Promise<ReactNode> {
  const { me } = await viewer();
  if (!me) redirect(`/sign-in?${new URLSearchParams({ next: (await headers()).get("x-recto-path") ?? "/" })}`);
  if (!hasRole(me, least)) {
    return (
      <div className="empty">
        <h1>This is for {least.toLowerCase()}s</h1>
        <p>Ask an admin if you need that role.</p>
      </div>
    );
  }
  return (
    <AsViewer isAdmin={me.role === "ADMIN"} fields={await fieldDefinitions()}>
      <div className="stack area">
        {tabs && (
          <nav className="tabs plain" aria-label="Sections">
            {Object.entries(tabs).map(([href, label]) => (
              <NavLink key={href} href={href} exact={href === "/work"}>
                {label}
              </NavLink>
            ))}
          </nav>
        )}
        {children}
      </div>
    </AsViewer>
  );
}
