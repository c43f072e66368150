import { type ChangeEvent, type ReactNode, useId, useState } from "react";
import type { Definition } from "@/_lib/definitions";
import { useFields } from "@/_lib/use-fields";
import { Options } from "@/_ui/forms/labelled";
import { TextButton } from "@/_ui/text-button";
import type { Deposit } from "./requests";
import type { Typing } from "./typing";

interface BoxProps {
  typing: Typing;
  name: string;
  label: string;
  hint?: string | undefined;
  /** With these it is a list to choose from. */
  choices?: { value: string; label: string }[] | undefined;
  isDay?: boolean;
}

export function Box({ typing, name, label, hint, choices, isDay }: BoxProps): ReactNode {
  const id = useId();
  const value = typing.textOf(name);
  const meanwhile = typing.savedMeanwhile(name);
  const onChange = ({ target }: ChangeEvent<{ value: string }>): void => typing.type(name, target.value);
  const control = { id, value, onChange, "aria-describedby": hint && `${id}-hint` };
  return (
    <div className="labelled">
      <label htmlFor={id}>{label}</label>
      {choices && (
        <select {...control}>
          <option value="">Choose…</option>
          {value && !choices.some((choice) => choice.value === value) && <option>{value}</option>}
          <Options of={choices.map((choice) => [choice.value, choice.label])} />
        </select>
      )}
      {!choices && (isDay ? <input {...control} type="date" className="inline" /> : <textarea {...control} rows={1} />)}
      {hint && (
        <span id={`${id}-hint`} className="quiet small">
          {hint}
        </span>
      )}
      {meanwhile !== undefined && (
        <p className="notice doubt small">
          {meanwhile ? `“${meanwhile}” has been saved here` : "This has been emptied"} since you began to type. What you
          typed will take its place.
        </p>
      )}
    </div>
  );
}

/** The fields that every depositor is asked for, in words that need no cataloguing. */
const USUAL: Record<string, { label: string; hint?: string }> = {
  title: { label: "Title" },
  creator: { label: "Authors", hint: "One on each line, with the family name first: Quill, Ada." },
  date: { label: "Date", hint: "When it was published or finished: 2031, March 2031 or 14 March 2031." },
  type: { label: "Kind of work" },
  abstract: { label: "Abstract" },
  subject: { label: "Keywords", hint: "One on each line." },
  identifier: { label: "DOI, ISBN or report number", hint: "One on each line, if it has any." },
};
const FURTHER = "source volume issue pages publisher language degree department institution funder grant".split(" ");

function FieldBox({ typing, field }: { typing: Typing; field: Definition }): ReactNode {
  const { name, type, repeatable, choices } = field;
  const isList = type === "CHOICE" && !typing.textOf(name).includes("\n");
  const hint = repeatable && !isList && type !== "PROSE" ? "One on each line." : undefined;
  const words = USUAL[name] ?? { label: field.label, hint };
  return <Box typing={typing} name={name} {...words} choices={isList ? choices : undefined} />;
}

/** Whatever the reader found has a box in sight, since all of it will be published. */
export function WorkBoxes({ deposit, typing }: { deposit: Deposit; typing: Typing }): ReactNode {
  const fields = useFields();
  const [showsAll, setShowsAll] = useState(false);
  const names = new Set([
    ...Object.keys(USUAL),
    ...(deposit.collection?.requiredFields ?? []),
    ...fields.own.filter(({ required }) => required).map(({ name }) => name),
  ]);
  const held = new Set([...deposit.fields.map(({ name }) => name), ...typing.boxes]);
  const offered = [...fields.readable, ...fields.own].filter(({ name }) => name !== "licence");
  const isAskedFor = ({ name, origin }: Definition): boolean => FURTHER.includes(name) || origin === "ADMIN";
  // In one order however they came, so that a box never moves while it is typed into.
  const shown = [
    ...[...names].flatMap((name) => offered.find((field) => field.name === name) ?? []),
    ...offered.filter((field) => !names.has(field.name) && (held.has(field.name) || (showsAll && isAskedFor(field)))),
  ];
  return (
    <>
      {shown.map((field) => (
        <FieldBox key={field.name} typing={typing} field={field} />
      ))}
      {!showsAll && (
        <p>
          <TextButton onClick={() => setShowsAll(true)}>Add a journal, a publisher, a degree or a funder</TextButton>
        </p>
      )}
    </>
  );
}
