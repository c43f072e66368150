import type { ReactNode } from "react";
import type { DepositState } from "@/_lib/generated/graphql";
import { dateOf, timeOf } from "@/_lib/words";
import { Link } from "@/_ui/links/nav-link";
import type { Deposit } from "./requests";

const BADGES: Record<DepositState, { label: string; className: string }> = {
  DRAFT: { label: "Draft", className: "badge" },
  SUBMITTED: { label: "Waiting for a cataloguer", className: "badge" },
  RETURNED: { label: "Sent back", className: "badge doubt" },
  APPROVED: { label: "Approved", className: "badge good" },
};

export function DepositBadge({ state }: { state: DepositState }): ReactNode {
  return <span className={BADGES[state].className}>{BADGES[state].label}</span>;
}

/** Where a deposit stands, and what its last cataloguer said. */
export function Standing({ deposit, isReviewed }: { deposit: Deposit; isReviewed: boolean }): ReactNode {
  const { state, note, decidedBy, record, collection, depositor, submittedAt, sameFileIn } = deposit;
  const said = note && `\n“${note}”`;
  if (state === "APPROVED")
    return (
      <p className="notice good">
        {decidedBy} has approved it. {record && <Link href={`/records/${record.id}`}>See the record</Link>}
        {said}
      </p>
    );
  if (isReviewed)
    return (
      <>
        <p className="quiet">
          {depositor} submitted it on {submittedAt && timeOf(submittedAt)}.{" "}
          {collection?.public ? "Approving it makes it public." : "Its collection is not public."}
          {deposit.embargoUntil && ` Its files are under embargo until ${dateOf(deposit.embargoUntil)}.`}
        </p>
        {deposit.message && <p className="notice">{`${depositor} writes:\n“${deposit.message}”`}</p>}
        {note && <p className="notice">{`${decidedBy} sent it back before:${said}`}</p>}
        {sameFileIn.map(({ id, title }) => (
          <p key={id} className="notice doubt">
            One of its files is in <Link href={`/records/${id}`}>{title ?? "another record"}</Link> already. An embargo
            here does not close it there.
          </p>
        ))}
      </>
    );
  if (state === "SUBMITTED")
    return (
      <p className="notice good">Thank you. It is with the cataloguers now, and will be listed once they approve it.</p>
    );
  return (
    <>
      {note && <p className="notice doubt">{`${decidedBy} sent it back:${said}`}</p>}
      <p className="quiet">Only you can see it until you submit it.</p>
    </>
  );
}
