import type { ReactNode } from "react";
import { graphql } from "@/_lib/api";
import { LIVE, useQuery } from "@/_lib/hooks";
import { counted } from "@/_lib/words";
import { Link } from "@/_ui/links/nav-link";

const COUNT = graphql(`
  query WaitingDepositCount {
    waitingDepositCount
  }
`);

export function WaitingDepositsNotice(): ReactNode {
  const count = useQuery(COUNT, {}, LIVE).data?.waitingDepositCount;
  if (!count) return null;
  return (
    <p className="notice doubt">
      <Link href="/work/deposits">{counted(count, "deposit is", "deposits are")} waiting for approval</Link>
    </p>
  );
}
