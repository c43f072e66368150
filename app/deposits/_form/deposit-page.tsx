"use client";
import "./deposit.css";
import { useParams, usePathname } from "next/navigation";
import type { ReactNode } from "react";
import { LIVE, useQuery } from "@/_lib/hooks";
import { useFields } from "@/_lib/use-fields";
import { Link } from "@/_ui/nav-link";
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
  const { data, error } = useQuery(DEPOSIT, { id }, { refreshInterval: pauseAfter });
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
      <DepositForm key={id} deposit={deposit} isReviewed={isReviewed} destinations={data.depositCollections} />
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
  const sending = useSending(deposit, usePathname());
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
              : "This is what was read from your file. Please check it against the title page, and correct it."}
          </output>
        )}
        <fieldset className="stack" disabled={!isDraft && !isReviewed}>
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
