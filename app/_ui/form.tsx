"use client";
import type { FormEvent, ReactNode } from "react";
import { useAction } from "@/_lib/hooks";
import { Failure } from "./states";

interface FormProps {
  submit: string;
  /** `value` gives what was typed under a name. If it fails, the form keeps it all and says why. */
  onSubmit(value: (name: string) => string): Promise<unknown>;
  inRow?: boolean;
  children?: ReactNode;
}

export function Form({ submit, onSubmit, inRow, children }: FormProps): ReactNode {
  const { run, busy, error } = useAction();
  function send(event: FormEvent<HTMLFormElement>): void {
    event.preventDefault();
    const data = new FormData(event.currentTarget);
    void run(() => onSubmit((name) => String(data.get(name) ?? "")));
  }
  return (
    <form className="stack" method="post" onSubmit={send}>
      <div className={inRow ? "row ends" : "stack"}>
        {children}
        <div>
          <button className="primary" disabled={busy}>
            {submit}
          </button>
        </div>
      </div>
      <Failure error={error} />
    </form>
  );
}

interface ActProps {
  onClick(): Promise<unknown>;
  /** Asked first, for what cannot be undone. */
  confirm?: string;
  className?: string;
  disabled?: boolean;
  children: ReactNode;
}

/** A button that does one thing, and says why if it could not. */
export function Act({ onClick, confirm: question, className, disabled, children }: ActProps): ReactNode {
  const { run, busy, error } = useAction();
  return (
    <>
      <button
        type="button"
        className={className}
        disabled={busy || disabled}
        onClick={() => (!question || confirm(question)) && void run(onClick)}
      >
        {children}
      </button>
      <Failure error={error} />
    </>
  );
}
