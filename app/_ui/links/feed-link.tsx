import type { ReactNode } from "react";

interface FeedLinkProps {
  href: string;
  /** What a feed reader calls it, when it is given the page's address. */
  title?: string;
  /** Someone who is signed in may see more on the page than its feed has. */
  signedIn?: boolean;
}

/** For people, and for feed readers: React moves the `link` into the page's head. */
export function FeedLink({ href, title = "New records of this search", signedIn }: FeedLinkProps): ReactNode {
  return (
    <>
      <link rel="alternate" type="application/atom+xml" title={title} href={href} />
      <a href={href} type="application/atom+xml" rel="nofollow">
        {signedIn ? "Atom feed (public records)" : "Atom feed"}
      </a>
    </>
  );
}
