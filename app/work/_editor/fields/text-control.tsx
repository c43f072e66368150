import { type KeyboardEvent, type ReactNode, useLayoutEffect, useRef, useState } from "react";
import { graphql } from "@/_lib/api";
import type { Definition } from "@/_lib/definitions";
import { useQuery, useSettled } from "@/_lib/hooks";
import { useFields } from "@/_lib/use-fields";
import { counted } from "@/_lib/words";
import { partsIn, textIn, withText } from "../values/entry";
import { withKnownName } from "../values/names";
import { qualifiersInWords } from "../values/qualifiers";
import { type ControlProps, placeOfCursor } from "./control";
import { useSuggestions } from "./suggestions";

const COMPLETE_NAME = graphql(`
  query CompleteName($typed: String!) {
    completeName(typed: $typed, first: 6) {
      text
      count
      agent {
        kind
        orcid
        ror
      }
    }
  }
`);

const PAUSE_MS = 120;
const SHORTEST_BEGINNING = 2;

function hintFor({ type, repeatable }: Definition): string | undefined {
  const shapes: Partial<Record<string, string>> = { NUMBER: "A number", LINK: "https://…" };
  return (
    [shapes[type], repeatable && (shapes[type] ? "one on a line" : "One on a line")].filter(Boolean).join(", ") ||
    undefined
  );
}

/** One box for all the values of a field. A name completes from those that the library has, when one is picked. */
export function TextControl({ entry, box, onChange }: ControlProps): ReactNode {
  const { field } = entry;
  const fields = useFields();
  const area = useRef<HTMLTextAreaElement>(null);
  /** The line into which a name is being typed, and the whole text after the last key. */
  const [typing, setTyping] = useState<{ at: number; text: string }>();
  const typedLine = typing?.text === textIn(entry) ? partsIn(entry)[typing.at] : undefined;
  const beginning = typedLine?.trim() ?? "";
  const settled = useSettled(beginning, PAUSE_MS);
  const isAsked = settled === beginning && beginning.length >= SHORTEST_BEGINNING;
  const known = useQuery(COMPLETE_NAME, isAsked ? { typed: beginning } : null).data?.completeName ?? [];

  // A browser puts the cursor at the end of a text that was set for it.
  const cursorLine = useRef<number>(undefined);
  useLayoutEffect(() => {
    if (cursorLine.current === undefined) return;
    const end = partsIn(entry)
      .slice(0, cursorLine.current + 1)
      .join("\n").length;
    area.current?.setSelectionRange(end, end);
    cursorLine.current = undefined;
  });

  const close = (): void => setTyping(undefined);
  const suggestions = known
    .filter(({ text, agent }) => text !== beginning || agent)
    .map((name) => ({
      key: name.text,
      label: name.text,
      note: [qualifiersInWords(fields, field, name), counted(name.count, "work")].filter(Boolean).join(" · "),
      pick() {
        if (!typing) return;
        cursorLine.current = typing.at;
        onChange(withKnownName(entry, typing.at, name));
        close();
      },
    }));
  const { aria, hears, list } = useSuggestions(suggestions, { label: "Names that the library has", onClose: close });
  function pressed(event: KeyboardEvent): void {
    // Above the last line, a plain arrow still goes to the next line.
    const hasLineBelow = typing !== undefined && typing.at < partsIn(entry).length - 1;
    const leavesLine = event.key === "ArrowDown" && hasLineBelow && !event.altKey && !aria["aria-activedescendant"];
    const isModifier = ["Alt", "Shift"].includes(event.key);
    // Typing opens the list again.
    if (!isModifier && (leavesLine || !hears(event))) close();
  }

  const isName = field.type === "NAME";
  return (
    <div className="suggesting">
      <textarea
        {...box}
        {...(isName && aria)}
        ref={area}
        data-part={field.repeatable ? "lines" : 0}
        rows={1}
        inputMode={field.type === "LINK" ? "url" : undefined}
        value={textIn(entry)}
        placeholder={hintFor(field)}
        onChange={({ target }) => {
          onChange(withText(entry, target.value));
          if (isName) setTyping({ at: placeOfCursor(target.parentElement), text: target.value });
        }}
        onKeyDown={pressed}
        onPointerDown={close}
        onBlur={close}
      />
      {list}
    </div>
  );
}
