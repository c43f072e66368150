"use client";
import { type FormEvent, type KeyboardEvent, type ReactNode, useState } from "react";
import { dropSecondClick } from "@/_lib/glance";
import { useAction } from "@/_lib/hooks";
import { Failure } from "../states";

interface FormProps {
  submit: string;
  /** `value` gives what was typed under a name. If it fails, the form keeps it all and says why. */
  onSubmit(value: (name: string) => string): Promise<unknown>;
  inRow?: boolean;
  /** Said once it has succeeded, until it is sent again. So it never stands beside a failure. */
  done?: ReactNode;
  children?: ReactNode;
}

/** Ctrl+Enter in a box sends the form around it, as it does in the record's editor. */
function sendOnKey(event: KeyboardEvent<HTMLFormElement>): void {
  const isInBox = (event.target as Element).matches("input, textarea");
  if (!isInBox || event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  if (!event.repeat) event.currentTarget.requestSubmit();
}

export function Form({ submit, onSubmit, inRow, done, children }: FormProps): ReactNode {
  const { run, busy, error } = useAction();
  const [wasSent, setWasSent] = useState(false);
  function send(event: FormEvent<HTMLFormElement>): void {
    event.preventDefault();
    if (busy) return;
    const data = new FormData(event.currentTarget);
    setWasSent(true);
    void run(() => onSubmit((name) => String(data.get(name) ?? "")));
  }
  return (
    // oxlint-disable-next-line jsx-a11y/no-noninteractive-element-interactions -- it hears the keys of its boxes
    <form className="stack" method="post" onSubmit={send} onKeyDown={sendOnKey}>
      <div className={inRow ? "row ends" : "stack"}>
        {children}
        <div>
          <button className="primary" disabled={busy}>
            {submit}
          </button>
        </div>
      </div>
      <Failure error={error} />
      {done && wasSent && !busy && !error && <output className="notice good">{done}</output>}
    </form>
  );
}

interface ActionButtonProps {
  onClick(): Promise<unknown>;
  /** Asked first, for what cannot be undone. */
  confirm?: string;
  className?: string;
  disabled?: boolean;
  children: ReactNode;
}

/** A button that does one thing, and says why if it could not. */
export function ActionButton({
  onClick,
  confirm: question,
  className,
  disabled,
  children,
}: ActionButtonProps): ReactNode {
  const { run, busy, error } = useAction();
  return (
    <>
      <button
        type="button"
        className={className}
        disabled={disabled}
        // A disabled button would lose the focus, and the keyboard its place.
        aria-disabled={busy || undefined}
        onClickCapture={dropSecondClick}
        onClick={() => !busy && (!question || confirm(question)) && void run(onClick)}
      >
        {children}
      </button>
      <Failure error={error} />
    </>
  );
}
