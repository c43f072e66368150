import { type KeyboardEvent, type ReactNode, useRef, useState } from "react";
import { flushSync } from "react-dom";
import { useFields } from "@/_lib/use-fields";
import { TextButton } from "@/_ui/text-button";
import { wordsIn } from "../../../../common/respelling";
import { textIn } from "../values/entry";
import { controlOf } from "./control";
import { type Advice, type Editing, FieldBox } from "./field-box";
import { familyOf, labelIn, type Showing, shownFields } from "./shown-fields";
import { Finder } from "./suggestions";

interface FieldBoxesProps extends Pick<Showing, "held" | "isListed" | "listed"> {
  editing: Editing;
  /** The fields that have been typed into. */
  typed: string[];
  adviceOn?(name: string): Advice;
}

/** Whether each word that was typed begins a word of the label. */
const fits = (label: string, typed: string): boolean =>
  wordsIn(typed).every((beginning) => wordsIn(label).some((word) => word.startsWith(beginning)));

/** A browser would bring it to the middle of the window, and push the document's page out of sight. */
function focusGently(box: HTMLElement | null | undefined): void {
  box?.focus({ preventScroll: true });
  box?.scrollIntoView({ block: "nearest" });
}

/** The boxes of a record: those that its type calls for, and a way to any other. */
export function FieldBoxes({ editing, typed, adviceOn, ...showing }: FieldBoxesProps): ReactNode {
  const fields = useFields();
  const root = useRef<HTMLDivElement>(null);
  const [asked, setAsked] = useState<string[]>([]);
  const [showsAll, setShowsAll] = useState(false);
  const [sought, setSought] = useState("");
  const family = familyOf(fields, textIn(editing.entryOf("type")));
  const names = shownFields(fields, { ...showing, added: [...asked, ...typed], family, showsAll });
  const labelOf = (name: string): string => labelIn(fields, name, { ...showing, family });

  function goTo(name: string): void {
    flushSync(() => setAsked([...asked, name]));
    focusGently(controlOf(root.current, name));
  }
  // Until something is typed, the list is of what is missing.
  const suggestions = fields.all
    .filter(({ name }) => !showing.listed?.some((field) => field.name === name && field.twin))
    .filter(({ name }) => (sought.trim() ? fits(labelOf(name), sought) : !names.includes(name)))
    .map(({ name }) => ({ key: name, label: labelOf(name), pick: () => goTo(name) }));
  function pressed(event: KeyboardEvent): void {
    const { key, code, altKey, ctrlKey, metaKey, target } = event;
    if (ctrlKey || metaKey) return;
    // Enter in a one-line box would send the form, and so approve the record.
    if (key === "Enter" && (target as Element).matches("input, select")) event.preventDefault();
    if (!altKey || code !== "KeyF") return;
    event.preventDefault();
    focusGently(root.current?.querySelector<HTMLElement>(".more input"));
  }

  return (
    // oxlint-disable-next-line jsx-a11y/no-static-element-interactions -- it hears the keys of its boxes
    <div ref={root} className="fields stack" onKeyDown={pressed}>
      {names.map((name) => (
        <FieldBox
          key={name}
          editing={editing}
          entry={editing.entryOf(name)}
          label={labelOf(name)}
          advice={adviceOn?.(name)}
        />
      ))}
      <div className="more row small">
        <Finder
          label="Add a field"
          placeholder="Add a field"
          text={sought}
          onText={setSought}
          suggestions={suggestions}
        />
        <kbd>Alt F</kbd>
        {!showsAll && <TextButton onClick={() => setShowsAll(true)}>Show the empty fields</TextButton>}
      </div>
    </div>
  );
}
