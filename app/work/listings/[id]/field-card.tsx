"use client";
import type { ReactNode } from "react";
import type { ValueKind } from "@/_lib/generated/graphql";
import { useFields } from "@/_lib/use-fields";
import { counted, labelOf, numberOf } from "@/_lib/words";
import { Labelled } from "@/_ui/forms/labelled";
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
              <button
                type="button"
                className="link"
                onClick={() => onChange({ values: values.filter((one) => one !== value) })}
              >
                Remove<span className="unseen"> {value.text}</span>
              </button>
            </p>
          ))}
          {children}
          {!isFixed && element !== "title" && (
            <p className="small">
              <button type="button" className="link" onClick={() => onChange({ element: "title" })}>
                Make {name} the title
              </button>
            </p>
          )}
          {found && found.in < found.of && (
            <p className="small">
              <button type="button" className="link" onClick={onShowMiss}>
                Show a record that lacks it
              </button>
            </p>
          )}
          {!isFixed && (
            <div className="row ends small">
              <Labelled label="Kind">
                <select
                  value={type ?? ""}
                  onChange={({ target }) => {
                    const next = (target.value || null) as ValueKind | null;
                    // A link's examples are addresses, and no other kind's are.
                    onChange({ type: next, values: (next === "LINK") === (type === "LINK") ? values : [] });
                  }}
                >
                  <option value="">{found?.type ? `${labelOf(found.type.toLowerCase())} (guessed)` : "Guess"}</option>
                  {KINDS.map((kind) => (
                    <option key={kind} value={kind}>
                      {labelOf(kind.toLowerCase())}
                    </option>
                  ))}
                </select>
              </Labelled>
              <Labelled label="In the catalogue">
                <select value={element ?? ""} onChange={({ target }) => onChange({ element: target.value || null })}>
                  <option value="">Guess</option>
                  {readable.map((one) => (
                    <option key={one.name} value={one.name}>
                      {one.label}
                    </option>
                  ))}
                </select>
              </Labelled>
              <button type="button" className="link" onClick={onRemove}>
                Remove the field
              </button>
            </div>
          )}
        </>
      )}
    </li>
  );
}
