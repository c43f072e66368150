import { type ReactNode, useState } from "react";
import { linesOf } from "@/_lib/fields";
import type { FieldKind } from "@/_lib/generated/graphql";
import { Check, Options, Select, TextArea } from "@/_ui/forms/labelled";

export const TYPES: Partial<Record<FieldKind, string>> = {
  TEXT: "Text",
  NUMBER: "Number",
  DATE: "Date",
  LINK: "Link",
  CHOICE: "List of choices",
};

const ELEMENTS =
  "title creator subject description publisher contributor date type format identifier source language relation coverage rights";

const CHECKS = {
  repeatable: "Repeatable: a record may have several values",
  required: "Required: a record without it waits for review. Those that are published already stay so",
  public: "Public: visitors see it and find it. Otherwise it is internal, and only for those who are signed in",
  facet: "A facet: a search can be narrowed by it",
};

/** A definition as its form has it. */
export interface FieldSettings extends Record<keyof typeof CHECKS, boolean> {
  label: string;
  type: FieldKind;
  choices?: string[];
  dublinCore: string;
}

export function settingsIn(value: (name: string) => string): FieldSettings {
  const type = value("type") as FieldKind;
  return {
    label: value("label").trim(),
    type,
    ...(type === "CHOICE" && { choices: linesOf(value("choices")) }),
    dublinCore: value("dublinCore"),
    repeatable: Boolean(value("repeatable")),
    required: Boolean(value("required")),
    public: Boolean(value("public")),
    facet: Boolean(value("facet")),
  };
}

/** All but the label, which the children give. */
export function Boxes({ settings, children }: { settings: FieldSettings; children: ReactNode }): ReactNode {
  const [type, setType] = useState(settings.type);
  return (
    <>
      <div className="row ends">
        {children}
        <Select label="Type" name="type" value={type} onChange={({ target }) => setType(target.value as FieldKind)}>
          <Options of={Object.entries(TYPES)} />
        </Select>
        <Select label="Harvested in Dublin Core as" name="dublinCore" defaultValue={settings.dublinCore}>
          <option value="">Not harvested</option>
          <Options of={ELEMENTS.split(" ").map((element) => [element, `dc:${element}`])} />
        </Select>
      </div>
      {type === "CHOICE" && (
        <TextArea
          label="Choices, one on a line"
          hint="Records keep a value that you take off the list."
          name="choices"
          rows={4}
          defaultValue={settings.choices?.join("\n")}
          required
        />
      )}
      <div className="stack tight">
        {Object.entries(CHECKS).map(([name, label]) => (
          <Check key={name} label={label} name={name} defaultChecked={settings[name as keyof typeof CHECKS]} />
        ))}
      </div>
    </>
  );
}
