"use client";
import type { ReactNode } from "react";
import { SINGLE_FIELDS } from "@/_lib/fields";
import { labelOf } from "@/_lib/words";
import type { Placed } from "./typed";

interface FieldBoxProps {
  name: string;
  text: string;
  doubts: string[];
  /** Offered while the field is the active one. */
  alternatives: Placed[];
  onFocus(): void;
  onType(text: string): void;
  onTake(value: Placed): void;
}

export function FieldBox({ name, text, doubts, alternatives, onFocus, onType, onTake }: FieldBoxProps): ReactNode {
  return (
    <div className={doubts.length > 0 ? "field doubted stack tight" : "field stack tight"}>
      <label className="labelled">
        <span>{labelOf(name)}</span>
        <textarea
          name={name}
          rows={1}
          value={text}
          placeholder={SINGLE_FIELDS.has(name) ? undefined : "One on a line"}
          onFocus={onFocus}
          onChange={({ target }) => onType(target.value)}
        />
      </label>
      {doubts.length > 0 && <p className="reason small">{doubts.join(" ")}</p>}
      {alternatives.map((value, at) => (
        <p key={value.text} className="small check">
          <kbd>Alt {at + 1}</kbd>{" "}
          <button type="button" className="link clamp" onClick={() => onTake(value)}>
            {value.text.slice(0, 110)}
          </button>
        </p>
      ))}
    </div>
  );
}
