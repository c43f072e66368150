import "@fontsource-variable/inter/index.css";
import "@fontsource-variable/source-serif-4/opsz.css";
import "./_styles/base.css";
import "./_styles/controls.css";
import "./_styles/reading.css";
import "./_styles/working.css";
import "./_styles/editing.css";
import "./_styles/appearance.css";
import type { Metadata } from "next";
import type { ReactNode } from "react";
import { hasRole } from "./_lib/roles";
import { viewer } from "./_lib/server";
import { colours, Logo } from "./_ui/appearance";
import { UnsavedNotices } from "./_ui/forms/unsaved";
import { Link, NavLink } from "./_ui/links/nav-link";
import { SignInLink } from "./_ui/links/sign-in-link";
import { DepositsLink } from "./deposits/masthead-link";

export const dynamic = "force-dynamic";

export async function generateMetadata(): Promise<Metadata> {
  const { name } = (await viewer()).library;
  return { title: { default: name, template: `%s · ${name}` } };
}

export default async function Layout({ children }: { children: ReactNode }): Promise<ReactNode> {
  const { me, library, appearance, ownPages } = await viewer();
  const hasAbout = ownPages.some(({ slug }) => slug === "about");
  return (
    <html lang="en" style={colours(appearance.palette)}>
      <body>
        <header className="masthead plain">
          <a className="skip" href="#main">
            Skip to the content
          </a>
          <div>
            <Link className="name" href="/">
              <Logo logo={appearance.logo} />
              {library.name}
            </Link>
            <nav aria-label="Main">
              <NavLink href="/search">Search</NavLink>
              <NavLink href="/browse/creators" within="/browse">
                Browse
              </NavLink>
              {hasAbout && (
                <NavLink href="/pages/about" exact>
                  About
                </NavLink>
              )}
              {me && <NavLink href="/lists">My lists</NavLink>}
              {me && <DepositsLink />}
              {hasRole(me, "CATALOGUER") && <NavLink href="/work">Workbench</NavLink>}
              {me?.role === "ADMIN" && (
                <NavLink href="/admin/collections" within="/admin">
                  Admin
                </NavLink>
              )}
              {me ? <NavLink href="/account">Account</NavLink> : <SignInLink>Sign in</SignInLink>}
            </nav>
          </div>
        </header>
        {me && <UnsavedNotices />}
        <main id="main">{children}</main>
        <footer className="colophon row quiet small plain">
          {ownPages.map(({ slug, title }) => (
            <Link key={slug} href={`/pages/${slug}`}>
              {title}
            </Link>
          ))}
          <span>Made with Recto</span>
          <a href="/oai?verb=Identify">OAI-PMH</a>
          <Link href="/explorer">API</Link>
        </footer>
      </body>
    </html>
  );
}
