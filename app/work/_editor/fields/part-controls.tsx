import { uniq } from "es-toolkit";
import { type ReactNode, type SelectHTMLAttributes, useRef } from "react";
import { flushSync } from "react-dom";
import type { Definition } from "@/_lib/definitions";
import { Options } from "@/_ui/forms/labelled";
import { lastOf } from "../../../../common/non-empty";
import { partsIn, withParts } from "../values/entry";
import type { ControlProps } from "./control";

type ChoiceSelectProps = {
  field: Definition;
  value: string;
  /** Values that can be chosen, whether or not the list has them. */
  held?: string[];
  /** What the empty choice says. */
  none?: string;
} & SelectHTMLAttributes<HTMLSelectElement>;

/** A field's list. An older value that is outside it stays as it is, until another is chosen. */
export function ChoiceSelect({ field, value, held = [], none = "None", ...select }: ChoiceSelectProps): ReactNode {
  const kept = uniq([...held, value]).filter(Boolean);
  const listed = field.choices.filter((choice) => !choice.superseded || kept.includes(choice.value));
  // The others come in an order that means something.
  if (field.name === "language") listed.sort((a, b) => (a.label < b.label ? -1 : 1));
  return (
    <select {...select} value={value} className={value ? undefined : "quiet"}>
      <option value="" aria-label={none}>
        {/* A dash first, so that typing "No" finds Norwegian. */}– {none}
      </option>
      {kept
        .filter((text) => !listed.some((choice) => choice.value === text))
        .map((text) => (
          <option key={text} value={text}>
            {text} (not in the list)
          </option>
        ))}
      <Options of={listed.map((choice) => [choice.value, choice.label])} />
    </select>
  );
}

/** A box for each value, where lines cannot part them: for choices, and for prose that repeats. */
export function PartControls({ entry, box, onChange }: ControlProps): ReactNode {
  const { field, stored } = entry;
  const parts = partsIn(entry);
  const group = useRef<HTMLDivElement>(null);
  const mayAdd = field.repeatable && lastOf(parts).trim() !== "";
  const isChoice = field.type === "CHOICE";
  function add(): void {
    flushSync(() => onChange(withParts(entry, parts.length, [""])));
    group.current?.querySelector<HTMLElement>(`[data-part="${parts.length}"]`)?.focus();
  }
  return (
    <div ref={group} className="stack tight">
      {parts.map((text, at) => {
        const control = {
          ...(at === 0 ? box : { "aria-label": `${field.label} ${at + 1}` }),
          "data-part": at,
          value: text,
          onChange: ({ target }: { target: { value: string } }) => onChange(withParts(entry, at, [target.value])),
        };
        return isChoice ? (
          <ChoiceSelect
            key={at}
            {...control}
            field={field}
            held={stored.map((value) => value.text)}
            onKeyDown={({ key, altKey, ctrlKey, metaKey }) =>
              key === "Enter" && !(altKey || ctrlKey || metaKey) && mayAdd && add()
            }
          />
        ) : (
          <textarea key={at} {...control} rows={1} />
        );
      })}
      {mayAdd && (
        <p>
          {/* In a list, Enter adds one as it adds a line elsewhere, and so Tab goes on to the next field. */}
          <button type="button" className="link small" tabIndex={isChoice ? -1 : undefined} onClick={add}>
            Add another<span className="unseen"> to {field.label}</span>
          </button>
        </p>
      )}
    </div>
  );
}
