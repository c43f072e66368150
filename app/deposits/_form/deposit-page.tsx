"use client";
import "./deposit.css";
import { useParams, usePathname } from "next/navigation";
import { type ReactNode, useState } from "react";
import useSWR from "swr";
import { ask } from "@/_lib/api";
import { LIVE } from "@/_lib/hooks";
import { forgetUnsaved } from "@/_lib/saving";
import { useFields } from "@/_lib/use-fields";
import { Link } from "@/_ui/links/nav-link";
import { Empty, Failure, Waiting } from "@/_ui/states";
import { Actions } from "./actions";
import { Box, WorkBoxes } from "./boxes";
import { Files } from "./files";
import { DEPOSIT, type Deposit, type Destination } from "./requests";
import { useSending } from "./sending";
import { DepositBadge, Standing } from "./standing";
import { Terms } from "./terms";
import { MESSAGE, NOTE, useTyping } from "./typing";

const WHILE_READING_MS = 400;

const pauseAfter = (data: { deposit?: Deposit | null } | undefined): number =>
  data?.deposit?.files.some(({ reading }) => reading) ? WHILE_READING_MS : LIVE.refreshInterval;

/** One deposit, for its depositor or, in the workbench, for a cataloguer. */
export function DepositPage({ inWorkbench = false }: { inWorkbench?: boolean }): ReactNode {
  const { id } = useParams<{ id: string }>();
  // Nothing is shown from an earlier visit, since the first version that is shown counts as the one that was seen.
  const [visit] = useState(Date.now);
  const { data, error } = useSWR(["deposit", id, visit], () => ask(DEPOSIT, { id }), {
    refreshInterval: pauseAfter,
    dedupingInterval: WHILE_READING_MS / 2,
  });
  const back = inWorkbench ? (
    <Link href="/work/deposits">Deposits that wait</Link>
  ) : (
    <Link href="/deposits">My deposits</Link>
  );
  if (!data) return <Waiting error={error} />;
  if (!data.deposit)
    return (
      <Empty title="This deposit is not here" action={back}>
        It has been sent back, taken back or deleted, or it is somebody else’s. Whatever you typed stays in this tab, in
        case it is submitted again.
      </Empty>
    );
  const { deposit } = data;
  const isReviewed = deposit.decidable && (inWorkbench || !deposit.own);
  return (
    <>
      <div className="stack tight">
        <p className="small">{back}</p>
        <h1>{isReviewed ? "Check a deposit" : deposit.own ? "Your deposit" : "A deposit"}</h1>
        <p className="row">
          <DepositBadge state={deposit.state} />
          <span className="quiet">{deposit.collection?.name}</span>
        </p>
      </div>
      <DepositForm
        key={`${id} ${deposit.state}`}
        deposit={deposit}
        isReviewed={isReviewed}
        destinations={data.depositCollections}
      />
    </>
  );
}

interface FormProps {
  deposit: Deposit;
  isReviewed: boolean;
  destinations: Destination[];
}

function DepositForm({ deposit, isReviewed, destinations }: FormProps): ReactNode {
  const fields = useFields();
  const typing = useTyping(deposit, fields);
  const href = usePathname();
  const sending = useSending(deposit, href);
  const isDraft = deposit.state === "DRAFT" || deposit.state === "RETURNED";
  const [main] = deposit.files;

  if (deposit.state === "APPROVED") {
    const left = typing.boxes.map((box) => typing.textOf(box));
    return (
      <>
        <h2>{deposit.title}</h2>
        <Standing deposit={deposit} isReviewed={false} />
        <Failure error={sending.error} />
        {left.length > 0 && !sending.busy && (
          <p className="notice doubt">{`This was typed here, and is not in the record:\n${left.join("\n")}`}</p>
        )}
      </>
    );
  }
  return (
    <div className="deposit">
      <div className="editor stack">
        <Standing deposit={deposit} isReviewed={isReviewed} />
        {isDraft && (main?.reading || main?.hasCover) && (
          <output className="notice">
            {main.reading
              ? "Your file is being read, which takes longer for a scan. You can begin: what you type stays."
              : "This is what was read from your file. Please check and correct it."}
          </output>
        )}
        <fieldset
          className="stack"
          disabled={!isDraft && !isReviewed}
          onChange={() => sending.error && forgetUnsaved(href)}
        >
          <WorkBoxes deposit={deposit} typing={typing} />
          <h2 className="minor">Sharing it</h2>
          <Terms deposit={deposit} typing={typing} destinations={isReviewed ? [] : destinations} />
          {isReviewed ? (
            <Box
              typing={typing}
              name={NOTE}
              label="Note to the depositor"
              hint="To send it back, say what to change."
            />
          ) : (
            <Box typing={typing} name={MESSAGE} label="Message to the cataloguers" hint="It is not published." />
          )}
        </fieldset>
        <Actions deposit={deposit} typing={typing} sending={sending} isReviewed={isReviewed} />
      </div>
      <Files deposit={deposit} onChanged={isDraft ? sending.made : undefined} />
    </div>
  );
}
