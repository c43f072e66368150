import { type KeyboardEvent, type ReactNode, useId, useRef, useState } from "react";
import type { AgentKind } from "@/_lib/generated/graphql";
import { percent } from "@/_lib/words";
import { TextButton } from "@/_ui/text-button";
import { type EditorField, hasBoxForEach, type Line, linesIn, type Placed, textIn, type Typed } from "../values/entry";
import { withKind } from "../values/names";
import { usePreview } from "../values/preview";
import { type ControlProps, placeOfCursor } from "./control";
import { Details } from "./details";
import { PreviewNote, Said } from "./field-notes";
import { LinkControl } from "./link-control";
import { PartControls } from "./part-controls";
import { TextControl } from "./text-control";

/** The record that is being edited, as its boxes know it. */
export interface Editing {
  /** A new record has none. */
  recordId: string | undefined;
  /** As it is this moment, which work that has waited for an answer must know. */
  entryOf(name: string): EditorField;
  change(name: string, typed: Typed): void;
  active: string;
  activate(name: string): void;
  /** Resolves once all that was pointed at stands in its field, with false if the last of it could not. */
  settled?(): Promise<boolean>;
}

/** What the reader has to say of a field. */
export interface Advice {
  doubts: string[];
  /** Of what is stored, and so undefined once something is typed. */
  confidence: number | "verified" | undefined;
  /** Shown while the field is the active one. They have keys of their own, so Tab goes on to the next field. */
  alternatives: Placed[];
  /** It has the first key, and the alternatives those that follow. */
  offer: ReactNode;
  onTake(value: Placed): void;
}

interface FieldBoxProps {
  editing: Editing;
  entry: EditorField;
  label: string;
  advice: Advice | undefined;
}

const KIND_KEYS: Partial<Record<string, AgentKind>> = { KeyB: "BODY", KeyP: "PERSON" };

function confidenceInWords(confidence: number | "verified", isEmpty: boolean): string {
  if (confidence === "verified") return "Verified";
  // Only a person is certain.
  const sure = `${percent(Math.min(confidence, 0.99))} sure`;
  return isEmpty ? `${sure} that there is none` : sure;
}

function Control({ recordId, ...control }: ControlProps & Pick<Editing, "recordId">): ReactNode {
  if (control.entry.field.type === "RECORD") return <LinkControl {...control} recordId={recordId} />;
  return hasBoxForEach(control.entry.field) ? <PartControls {...control} /> : <TextControl {...control} />;
}

/** Any field, by its definition. */
export function FieldBox({ editing, entry, label, advice }: FieldBoxProps): ReactNode {
  const { field } = entry;
  const { name } = field;
  const { doubts = [], confidence, alternatives = [], offer } = advice ?? {};
  const id = useId();
  const root = useRef<HTMLDivElement>(null);
  const isActive = editing.active === name;
  const lines = linesIn(entry);
  const [detailsAt, setDetailsAt] = useState<number>();
  const detailed = lines.find(({ at }) => at === detailsAt);
  if (detailsAt !== undefined && !detailed) setDetailsAt(undefined);
  const preview = usePreview(entry, editing.recordId, detailed !== undefined);
  const hasDetails = field.qualifiers.length > 0 && lines.length > 0;

  const onChange = (typed: Typed): void => editing.change(name, typed);
  /** Acts on the value at the cursor, once any words that were just pointed at have come. */
  async function atCursor(act: (now: EditorField, line: Line) => void): Promise<void> {
    if ((await editing.settled?.()) === false) return;
    const now = editing.entryOf(name);
    const isInDetails = root.current?.querySelector(".details:focus-within");
    const place = isInDetails && detailsAt !== undefined ? detailsAt : placeOfCursor(root.current);
    const line = linesIn(now).findLast(({ at }) => at <= place) ?? linesIn(now)[0];
    if (line) act(now, line);
  }
  const openDetails = (): void => void atCursor((_, { at }) => setDetailsAt(at));
  function closeDetails(): void {
    setDetailsAt(undefined);
    root.current?.querySelector<HTMLElement>("[name]")?.focus();
  }
  function commandFor({ key, code, altKey, ctrlKey, metaKey, target }: KeyboardEvent): (() => void) | undefined {
    if (ctrlKey || metaKey) return undefined;
    if (key === "Escape" && detailed) return closeDetails;
    if (key === "Enter" && altKey && field.qualifiers.length > 0) return detailed ? closeDetails : openDetails;
    if (key === "Enter" && (target as Element).matches(".details input")) return closeDetails;
    const kind = altKey && field.type === "NAME" && KIND_KEYS[code];
    return kind ? () => void atCursor((now, line) => onChange(withKind(now, line, kind))) : undefined;
  }
  function pressed(event: KeyboardEvent): void {
    const command = commandFor(event);
    if (!command) return;
    event.preventDefault();
    event.stopPropagation();
    if (!event.repeat) command();
  }

  return (
    // oxlint-disable-next-line jsx-a11y/no-static-element-interactions -- it hears the keys of its boxes
    <div
      ref={root}
      className={doubts.length > 0 ? "field doubted stack tight" : "field stack tight"}
      data-field={name}
      // A button is left out: the last field's candidates would fold up, and move it from under the click.
      onFocus={({ target }) => !isActive && !target.matches("button, a") && editing.activate(name)}
      onKeyDown={pressed}
    >
      <div className="field-head">
        <label htmlFor={id}>{label}</label>
        <span id={`${id}-about`} className="about quiet">
          <span>{[field.required && "Required", !field.public && "Internal"].filter(Boolean).join(" · ")}</span>{" "}
          {confidence !== undefined && (
            <span className="confidence">{confidenceInWords(confidence, textIn(entry) === "")}</span>
          )}
        </span>
        {isActive && hasDetails && !detailed && (
          <TextButton tabIndex={-1} onMouseDown={(event) => event.preventDefault()} onClick={openDetails}>
            Details<span className="unseen"> of {label}</span> <kbd>Alt ↵</kbd>
          </TextButton>
        )}
      </div>
      <Control
        entry={entry}
        box={{ id, name, "aria-describedby": `${id}-about` }}
        recordId={editing.recordId}
        onChange={onChange}
      />
      {doubts.length > 0 && <p className="reason small">{doubts.join(" ")}</p>}
      {detailed ? (
        <Details
          entry={entry}
          line={detailed}
          previewed={preview.values?.[lines.indexOf(detailed)]}
          funders={linesIn(editing.entryOf("funder")).map(({ text }) => text)}
          onChange={onChange}
          onTurn={setDetailsAt}
          onClose={closeDetails}
        />
      ) : (
        <Said entry={entry} onOpen={({ at }) => setDetailsAt(at)} />
      )}
      <PreviewNote entry={entry} preview={preview} onBody={(line) => onChange(withKind(entry, line, "BODY"))} />
      {offer}
      {alternatives.map((value, at) => (
        <p key={value.text} className="small check">
          <kbd>Alt {at + (offer ? 2 : 1)}</kbd>{" "}
          <button type="button" className="link clamp" tabIndex={-1} onClick={() => advice?.onTake(value)}>
            {(field.choices.find((choice) => choice.value === value.text)?.label ?? value.text).slice(0, 110)}
          </button>
        </p>
      ))}
    </div>
  );
}
