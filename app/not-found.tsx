import type { ReactNode } from "react";
import { Link } from "./_ui/nav-link";

export default function NotFound(): ReactNode {
  return (
    <div className="empty">
      <h1>Nothing is here</h1>
      <p>
        It may have been withdrawn, or be only for those who <Link href="/sign-in">sign in</Link>. Or try a{" "}
        <Link href="/search">search</Link>.
      </p>
    </div>
  );
}
