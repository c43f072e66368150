import type { ChangeEvent, ReactNode } from "react";
import { isNonEmpty, type NonEmpty } from "../../../common/non-empty";

interface PickProps {
  onPicked(files: NonEmpty<File>): void;
  multiple?: boolean;
  /** It takes all the files of one folder. */
  folder?: boolean;
  look?: "primary" | "small";
  disabled?: boolean;
  children: ReactNode;
}

export function PickFiles({ onPicked, multiple, folder, look, disabled, children }: PickProps): ReactNode {
  function pick({ target }: ChangeEvent<HTMLInputElement>): void {
    const files = [...(target.files ?? [])];
    if (isNonEmpty(files)) onPicked(files);
    // So that the same choice can be made again.
    target.value = "";
  }
  const choice = folder ? { webkitdirectory: "" } : { multiple };
  return (
    <label className={look ? `button ${look}` : "button"}>
      <span className={look === "small" ? "small" : undefined}>{children}</span>
      <input className="unseen" type="file" {...choice} disabled={disabled} onChange={pick} />
    </label>
  );
}
