import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { ask } from "@/_lib/api";
import { dropSecondClick } from "@/_lib/glance";
import { Failure } from "@/_ui/states";
import { APPROVE, DELETE, type Deposit, RETURN, SAVE, SUBMIT, TAKE_BACK } from "./requests";
import type { Sending } from "./sending";
import { NOTE, type Typing } from "./typing";

interface ActionsProps {
  deposit: Deposit;
  typing: Typing;
  sending: Sending;
  isReviewed: boolean;
}

export function Actions({ deposit, typing, sending, isReviewed }: ActionsProps): ReactNode {
  const router = useRouter();
  const { id } = deposit;
  const { input, forgetSent } = typing;
  const { send, busy } = sending;
  const note = typing.textOf(NOTE);
  const isBeingRead = deposit.files.some(({ reading }) => reading);
  const isUnsaved = typing.boxes.some((box) => box !== NOTE);

  function showOutcome(): void {
    forgetSent();
    scrollTo(0, 0);
  }
  const leaveFor = (href: string) => (): void => {
    forgetSent();
    router.push(href);
  };
  const save = (): void =>
    send(
      async (version) => (await ask(SAVE, { id, version, input })).saveDeposit,
      () => forgetSent({ keepsNote: true }),
    );
  const submit = (): void =>
    send(async (version) => (await ask(SUBMIT, { id, version, input })).submitDeposit, showOutcome);
  const approve = (): void =>
    send(async (version) => (await ask(APPROVE, { id, version, input, note })).approveDeposit, showOutcome);
  const sendBack = (): void =>
    send(async (version) => {
      await ask(RETURN, { id, version, input, note });
    }, leaveFor("/work/deposits"));
  const takeBack = (): void =>
    send(
      async () => (await ask(TAKE_BACK, { id })).takeBackDeposit,
      () => scrollTo(0, 0),
    );
  function remove(): void {
    if (confirm("Delete this deposit and its files? That cannot be undone."))
      send(async (version) => {
        await ask(DELETE, { id, version });
      }, leaveFor("/deposits"));
  }

  const button = (label: string, onClick: () => void, className?: string, disabled = false): ReactNode => (
    <button type="button" className={className} disabled={busy || disabled} onClick={onClick}>
      {label}
    </button>
  );
  const saving = isUnsaved ? button("Save for later", save) : <span className="quiet small">Everything is saved.</span>;
  return (
    // The second click of a double one would fall on the button that has taken the first one's place.
    <div className="actions stack tight" onClickCapture={dropSecondClick}>
      <Failure error={sending.error} />
      {isReviewed && (
        <div className="row">
          {button(isBeingRead ? "Approve once it is read" : "Approve", approve, "primary", isBeingRead)}
          {button("Send back", sendBack)}
          {saving}
        </div>
      )}
      {!isReviewed && deposit.state === "SUBMITTED" && <div>{button("Take it back to change it", takeBack)}</div>}
      {deposit.state !== "SUBMITTED" && (
        <div className="row apart">
          <div className="row">
            {button(deposit.state === "RETURNED" ? "Submit again" : "Submit for approval", submit, "primary")}
            {saving}
          </div>
          {button("Delete", remove, "danger")}
        </div>
      )}
    </div>
  );
}
