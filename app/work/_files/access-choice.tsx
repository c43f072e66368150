import type { ReactNode } from "react";
import type { FileAccess } from "@/_lib/generated/graphql";
import { Input, Select } from "@/_ui/forms/labelled";

export interface Access {
  access: FileAccess;
  /** Only of an embargo. */
  until?: string | undefined;
}

interface ChoiceProps {
  label: string;
  chosen: Access;
  onChange(chosen: Access): void;
}

export function AccessChoice({ label, chosen: { access, until }, onChange }: ChoiceProps): ReactNode {
  return (
    <>
      <Select label={label} value={access} onChange={({ target }) => onChange({ access: target.value as FileAccess })}>
        <option value="OPEN">Open</option>
        <option value="MEMBERS">Signed-in only</option>
        <option value="EMBARGOED">Embargoed</option>
      </Select>
      {access === "EMBARGOED" && (
        <Input
          label="Opens on"
          type="date"
          required
          max="9999-12-31"
          value={until ?? ""}
          onChange={({ target }) => onChange({ access, until: target.value })}
        />
      )}
    </>
  );
}
