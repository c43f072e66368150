"use client";
import { type ReactNode, useRef } from "react";
import { ButtonLink } from "./nav-link";

/** A link to another page of a list. It takes the focus from the foot of the list to the start of what holds its `nav`. */
export function PageLink({ href, children }: { href: string; children: ReactNode }): ReactNode {
  const link = useRef<HTMLAnchorElement>(null);
  function focusList(): void {
    const list = link.current?.closest("nav")?.parentElement;
    if (!list) return;
    list.tabIndex = -1;
    list.focus({ preventScroll: true });
  }
  return (
    <ButtonLink ref={link} href={href} onNavigate={focusList}>
      {children}
    </ButtonLink>
  );
}
