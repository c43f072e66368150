import type { ReactNode } from "react";
import type { ValueKind } from "@/_lib/generated/graphql";
import { useFields } from "@/_lib/use-fields";
import { counted, labelOf, numberOf } from "@/_lib/words";
import { Options, Select } from "@/_ui/forms/labelled";
import { TextButton } from "@/_ui/text-button";
import type { Field } from "./lesson";
import { tint } from "./paint";

const KINDS: ValueKind[] = ["TEXT", "NAME", "DATE", "NUMBER", "MONEY", "PHONE", "LINK"];

interface FieldCardProps {
  field: Field;
  /** Its place, which gives its colour. */
  at: number;
  isActive: boolean;
  /** What the examples have come to. */
  found: { in: number; of: number; type: ValueKind | undefined } | undefined;
  /** It is the ontology's already, with its type and its place in the catalogue. */
  isFixed: boolean;
  onActivate(): void;
  onChange(change: Partial<Field>): void;
  onRemove(): void;
  onShowMiss(): void;
  /** Shown while it is the active one. */
  children: ReactNode;
}

export function FieldCard(props: FieldCardProps): ReactNode {
  const { field, at, isActive, found, isFixed, onActivate, onChange, onRemove, onShowMiss, children } = props;
  const { name, values, type, element } = field;
  const { readable } = useFields();
  return (
    <li className={isActive ? "taught-field active stack tight" : "taught-field stack tight"}>
      <div className="row apart">
        <label className="check grow">
          <input type="radio" name="field" checked={isActive} onChange={onActivate} />
          <mark className="tint" style={tint(at)}>
            {name}
          </mark>
          {element === "title" && <span className="badge">The title</span>}
        </label>
        <span className="quiet small">
          {found ? `in ${numberOf(found.in)} of ${numberOf(found.of)}` : counted(values.length, "example")}
        </span>
      </div>
      {isActive && (
        <>
          {values.map((value) => (
            <p key={`${value.at} ${value.text} ${value.before}`} className="example small">
              <span>{value.text}</span>
              <TextButton onClick={() => onChange({ values: values.filter((one) => one !== value) })}>
                Remove<span className="unseen"> {value.text}</span>
              </TextButton>
            </p>
          ))}
          {children}
          {!isFixed && element !== "title" && (
            <p className="small">
              <TextButton onClick={() => onChange({ element: "title" })}>Make {name} the title</TextButton>
            </p>
          )}
          {found && found.in < found.of && (
            <p className="small">
              <TextButton onClick={onShowMiss}>Show a record that lacks it</TextButton>
            </p>
          )}
          {!isFixed && (
            <div className="row ends small">
              <Select
                label="Kind"
                value={type ?? ""}
                onChange={({ target }) => {
                  const next = (target.value || null) as ValueKind | null;
                  // A link's examples are addresses, and no other kind's are.
                  onChange({ type: next, values: (next === "LINK") === (type === "LINK") ? values : [] });
                }}
              >
                <option value="">{found?.type ? `${labelOf(found.type.toLowerCase())} (guessed)` : "Guess"}</option>
                <Options of={KINDS.map((kind) => [kind, labelOf(kind.toLowerCase())])} />
              </Select>
              <Select
                label="In the catalogue"
                value={element ?? ""}
                onChange={({ target }) => onChange({ element: target.value || null })}
              >
                <option value="">Guess</option>
                <Options of={readable.map((one) => [one.name, one.label])} />
              </Select>
              <TextButton onClick={onRemove}>Remove the field</TextButton>
            </div>
          )}
        </>
      )}
    </li>
  );
}
