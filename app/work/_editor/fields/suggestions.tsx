// oxlint-disable jsx-a11y/prefer-tag-over-role -- a select would take the focus from the box
import { type InputHTMLAttributes, type KeyboardEvent, type ReactNode, useId, useState } from "react";

export interface Suggestion {
  key: string;
  label: string;
  note?: string | undefined;
  pick(): void;
}

interface Suggesting {
  /** For the box in which the person types. */
  aria: {
    "aria-autocomplete": "list";
    "aria-controls": string | undefined;
    "aria-activedescendant": string | undefined;
  };
  /** Whether the key was meant for the list. */
  hears(event: KeyboardEvent): boolean;
  list: ReactNode;
}

interface ListOptions {
  label: string;
  onClose(): void;
  /** The box does nothing but search, so Enter takes the first. Otherwise nothing is chosen until the person chooses. */
  takesFirst?: boolean;
}

/** A list below a box, which leaves the focus in the box. Tab never picks from it. */
export function useSuggestions(suggestions: Suggestion[], { label, onClose, takesFirst }: ListOptions): Suggesting {
  const id = useId();
  // By its key, since the list may change under it.
  const [chosenKey, setChosenKey] = useState<string>();
  const isOpen = suggestions.length > 0;
  if (!isOpen && chosenKey !== undefined) setChosenKey(undefined);
  const chosen = suggestions.find(({ key }) => key === chosenKey) ?? (takesFirst ? suggestions[0] : undefined);
  const at = chosen ? suggestions.indexOf(chosen) : -1;

  function moveTo(next: number): void {
    setChosenKey(suggestions[next]?.key);
    document.getElementById(`${id}-${next}`)?.scrollIntoView({ block: "nearest" });
  }
  function actFor({ key, ctrlKey, metaKey, shiftKey }: KeyboardEvent): (() => void) | undefined {
    if (!isOpen || ctrlKey || metaKey || shiftKey) return undefined;
    if (key === "Escape") return onClose;
    if (key === "ArrowDown") return () => moveTo(Math.min(at + 1, suggestions.length - 1));
    if (key === "ArrowUp" && chosen) return () => moveTo(at - 1);
    return key === "Enter" ? chosen?.pick : undefined;
  }
  return {
    aria: {
      "aria-autocomplete": "list",
      "aria-controls": isOpen ? id : undefined,
      "aria-activedescendant": chosen && `${id}-${at}`,
    },
    hears(event) {
      const act = event.nativeEvent.isComposing ? undefined : actFor(event);
      if (!act) {
        setChosenKey(undefined);
        return false;
      }
      event.preventDefault();
      event.stopPropagation();
      act();
      return true;
    },
    list: isOpen && (
      <div
        id={id}
        className="suggestions small"
        role="listbox"
        aria-label={label}
        tabIndex={-1}
        onMouseDown={(event) => event.preventDefault()}
      >
        {suggestions.map((one, index) => (
          // oxlint-disable-next-line jsx-a11y/click-events-have-key-events -- the box hears the keys
          <div
            key={one.key}
            id={`${id}-${index}`}
            role="option"
            tabIndex={-1}
            aria-selected={one === chosen}
            onClick={one.pick}
          >
            {one.label} {one.note && <span className="quiet">{one.note}</span>}
          </div>
        ))}
      </div>
    ),
  };
}

type FinderProps = {
  label: string;
  text: string;
  onText(text: string): void;
  suggestions: Suggestion[];
} & InputHTMLAttributes<HTMLInputElement>;

/** A box that does nothing but find something in a list. */
export function Finder({ label, text, onText, suggestions, ...input }: FinderProps): ReactNode {
  const [isOpen, setIsOpen] = useState(false);
  const close = (): void => setIsOpen(false);
  function pick(suggestion: Suggestion): void {
    close();
    onText("");
    suggestion.pick();
  }
  const shown = isOpen ? suggestions.map((one) => ({ ...one, pick: () => pick(one) })) : [];
  const { aria, hears, list } = useSuggestions(shown, { label, onClose: close, takesFirst: text.trim() !== "" });
  return (
    <div className="suggesting">
      <input
        {...input}
        {...aria}
        // oxlint-disable-next-line jsx-a11y/role-has-required-aria-props -- `aria` has the other
        role="combobox"
        aria-label={label}
        aria-expanded={shown.length > 0}
        autoComplete="off"
        value={text}
        onChange={({ target }) => {
          onText(target.value);
          setIsOpen(true);
        }}
        onClick={() => setIsOpen(true)}
        onBlur={close}
        onKeyDown={(event) => !hears(event) && event.key === "ArrowDown" && setIsOpen(true)}
      />
      {list}
    </div>
  );
}
