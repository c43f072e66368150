import type { ChangeEvent, ReactNode } from "react";
import { isNonEmpty, type NonEmpty } from "../../../common/non-empty";

interface PickProps {
  onPicked(files: NonEmpty<File>): void;
  multiple?: boolean;
  small?: boolean;
  disabled: boolean;
  children: ReactNode;
}

export function PickFiles({ onPicked, multiple, small, disabled, children }: PickProps): ReactNode {
  function pick({ target }: ChangeEvent<HTMLInputElement>): void {
    const files = [...(target.files ?? [])];
    if (isNonEmpty(files)) onPicked(files);
    // So that the same choice can be made again.
    target.value = "";
  }
  return (
    <label className={small ? "button small" : "button"}>
      <span className={small ? "small" : undefined}>{children}</span>
      <input className="unseen" type="file" multiple={multiple} disabled={disabled} onChange={pick} />
    </label>
  );
}
