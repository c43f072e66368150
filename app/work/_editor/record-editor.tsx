import { uniq } from "es-toolkit";
import {
  type KeyboardEvent,
  type MouseEvent,
  type ReactNode,
  useEffect,
  useEffectEvent,
  useRef,
  useState,
} from "react";
import { MAIN_FIELDS, valuesOf } from "@/_lib/fields";
import type { EditableFragment } from "@/_lib/generated/graphql";
import { dropSecondClick, useGlance } from "@/_lib/glance";
import { forgetUnsaved, useSaving } from "@/_lib/saving";
import { useFields } from "@/_lib/use-fields";
import { listingLink } from "@/_lib/words";
import { type Overlay, PageView, type Word } from "@/_ui/documents/page-view";
import { NotSavedYet } from "@/_ui/forms/unsaved";
import { Link } from "@/_ui/links/nav-link";
import { Failure } from "@/_ui/states";
import { aimIn } from "./aim";
import { boxOf, controlOf } from "./fields/control";
import type { Advice } from "./fields/field-box";
import { FieldBoxes } from "./fields/field-boxes";
import { Offer } from "./fields/offer";
import { withUsualRole } from "./fields/shown-fields";
import { NoPages } from "./no-pages";
import { usePointing } from "./pointing";
import { RecordNews } from "./record-news";
import { saveRecord } from "./save";
import { editorOf, entryIn, typedInto, useDraft } from "./values/draft";
import {
  type EditorField,
  partsIn,
  type Placed,
  textIn as textOfEntry,
  type Typed,
  withTaken,
  withValues,
} from "./values/entry";
import {
  alternativesOf,
  confidenceOf,
  heldFields,
  listedFields,
  type Offered,
  offeredFor,
  openingOf,
  textOf,
} from "./values/typed";

/** Nobody checks a record in less. */
export const GLANCE_MS = 1000;

export interface EditorProps {
  /** The latest version that is known. */
  record: EditableFragment;
  /** A new reading is shown without asking, unless something is typed. */
  follows?: boolean;
  /** It takes the place of another record, for which a press may still be meant. */
  replaces?: boolean;
  /** Names the queue that shows it, which then comes back to it while something is typed. */
  queue?: string;
  /** What the main button says. */
  approve: string;
  /** A save has been asked for, and may yet fail. */
  onSaving?(): void;
  onSaved(record: EditableFragment, confirmed: boolean): void;
  /** An approval is on its way, or has come back refused. */
  onApproving?(isUnderWay: boolean): void;
  /** Someone else has changed it. The editor shows the new version already. */
  onConflict?(): void;
  onSkip?(): void;
  /** It keeps what was typed, and hears no keys. */
  hidden?: boolean;
  children?: ReactNode;
}

/** The page beside the fields. Give it the record's id as its key. */
export function RecordEditor(props: EditorProps): ReactNode {
  const { record: latest, approve, onSaving, onSaved, onApproving, onConflict, onSkip, children } = props;
  const { follows = false, replaces = false, hidden = false, queue } = props;
  const { id } = latest;
  const fields = useFields();
  const { run, busy, error } = useSaving({ name: `“${latest.title ?? "Untitled"}”`, href: editorOf(id) });
  const draft = useDraft(latest, { follows, busy, queue });
  const { record, typed } = draft;
  // An approval that comes back refused, and as it was, has been seen already.
  const glance = useGlance(hidden && !busy ? undefined : `${draft.surprises}`, { ms: GLANCE_MS, replaces });
  const [active, setActive] = useState(openingOf(record).field);
  const [page, setPage] = useState(openingOf(record).page);
  const [problem, setProblem] = useState<string>();
  const pointing = usePointing(setProblem);
  const form = useRef<HTMLFormElement>(null);

  const doubtsOf = (name: string): string[] => valuesOf(record, name)[0]?.doubts ?? [];
  const entryOf = (name: string): EditorField => entryIn(fields, record, name, typedInto(id)[name]);
  const textIn = (name: string): string => textOfEntry(entryOf(name));
  const offerIn = (name: string): Offered => (textIn(name) === "" ? offeredFor(record, name) : []);
  const alternatives = alternativesOf(record, active, partsIn(entryOf(active)).join("\n") || textOf(offerIn(active)));
  function change(name: string, next: Typed): void {
    draft.type(name, withUsualRole(fields, { name, type: textIn("type") }, next));
    setProblem(undefined);
    glance.see();
  }
  const take = (value: Placed): void => change(active, withTaken(entryOf(active), value));
  function takeOffer(name: string): void {
    change(name, withValues(entryOf(name), offerIn(name)));
    focusOn(name);
  }
  function point(words: Promise<Word[]>, adds: boolean): void {
    // On a phone, the next record's page comes to lie where the button was.
    if (!glance.allows()) return;
    if (!form.current?.contains(document.activeElement)) focusOn(active);
    const { readAs, fill } = aimIn(fields, fields.of(active), boxOf(form.current, active), adds);
    pointing.point(words, { field: readAs, page, fill: (values) => change(active, fill(entryOf(active), values)) });
  }

  const isWithdrawn = record.state === "WITHDRAWN";
  /** A key that is pressed from habit must not take back a withdrawal. That has a button of its own. */
  function approveUnlessWithdrawn(): void {
    if (!isWithdrawn && glance.allows()) save(true);
  }
  function showConflicting(newer: EditableFragment): void {
    draft.show(newer);
    onConflict?.();
  }
  function save(confirm: boolean): void {
    void run(async () => {
      onSaving?.();
      if (!(await pointing.settled())) return;
      if (confirm && textIn("title").trim() === "") {
        setProblem("A record needs a title before it can be approved.");
        return focusOn("title");
      }
      setProblem(undefined);
      const sent = typedInto(id);
      if (confirm) onApproving?.(true);
      try {
        const saved = await saveRecord({ seen: record, typed: sent, fields, confirm, onConflict: showConflicting });
        draft.saved(saved, sent);
        onSaved(saved, confirm);
      } catch (cause) {
        if (confirm) onApproving?.(false);
        throw cause;
      }
    });
  }
  function discard(): void {
    draft.discard();
    forgetUnsaved(editorOf(id));
  }

  /** What a key does here, if anything. */
  function commandFor({ key, code, altKey, ctrlKey, metaKey }: KeyboardEvent): (() => unknown) | undefined {
    if (key === "Enter" && (ctrlKey || metaKey)) return approveUnlessWithdrawn;
    // These press a button, and a second of them would be typed into the record that the first one brought.
    if ((key === "Enter" || key === " ") && !glance.isSeen) return glance.allows;
    // With Ctrl it is AltGr, which types a letter.
    if (!altKey || ctrlKey) return undefined;
    if (code === "KeyN") return onSkip;
    const choices = [
      ...(offerIn(active).length > 0 ? [() => takeOffer(active)] : []),
      ...alternatives.map((value) => () => take(value)),
    ];
    return choices[Number(/^Digit(\d)$/.exec(code)?.[1]) - 1];
  }
  function pressed(event: KeyboardEvent): void {
    const command = commandFor(event);
    if (!command) return;
    event.preventDefault();
    // A key that is held down acts once, and keeps the next record from counting as seen.
    if (event.repeat) glance.allows();
    else command();
  }

  function focusOn(name: string): void {
    controlOf(form.current, name)?.focus({ preventScroll: true });
  }
  const takeFocus = useEffectEvent(() => {
    // A record may arrive while someone is typing elsewhere on the page.
    if (!document.activeElement?.closest("form")) focusOn(active);
  });
  useEffect(() => {
    if (!hidden) takeFocus();
  }, [hidden]);
  /** A button that goes away or is disabled would take the focus with it, and so the keys. */
  function keepFocus({ target }: MouseEvent): void {
    if ((target as Element).closest("button") && !form.current?.querySelector(":is(textarea, select, input):focus"))
      focusOn(active);
  }
  function turnTo(name: string): void {
    setActive(name);
    setPage((typed[name]?.pointed[0] ?? valuesOf(record, name)[0] ?? offerIn(name)[0])?.page ?? page);
  }

  function adviceOn(name: string): Advice {
    const isInDoubt = !typed[name] && record.state === "NEEDS_REVIEW" && MAIN_FIELDS.includes(name);
    return {
      doubts: isInDoubt ? doubtsOf(name) : [],
      confidence: typed[name] ? undefined : confidenceOf(record, name),
      offer: offerIn(name).length > 0 && (
        <Offer
          name={name}
          offered={offerIn(name)}
          isActive={name === active}
          onShow={() => {
            focusOn(name);
            turnTo(name);
          }}
          onTake={() => takeOffer(name)}
        />
      ),
      alternatives: name === active ? alternatives : [],
      onTake: take,
    };
  }

  const held = heldFields(record);
  const overlays = uniq([...held, ...Object.keys(typed)]).flatMap((name) =>
    [...(typed[name]?.pointed ?? []), ...valuesOf(record, name)].flatMap(({ text, page: on, box }): Overlay[] =>
      box && on === page && textIn(name).includes(text) ? [{ box, kind: name === active ? "active" : "outline" }] : [],
    ),
  );
  const offerOverlays = offerIn(active).flatMap(({ page: on, box }): Overlay[] =>
    box && on === page ? [{ box, kind: "offered" }] : [],
  );
  if (hidden) return null;
  return (
    // Its keys work only while the focus is inside it, and a click on its background brings the focus there.
    // oxlint-disable-next-line jsx-a11y/no-static-element-interactions
    <div className="spread editing" tabIndex={-1} onKeyDown={pressed}>
      <div className="stays stack tight">
        {record.document && (
          <>
            <PageView
              document={record.document}
              page={page}
              onPage={setPage}
              overlays={[...overlays, ...offerOverlays]}
              onPoint={point}
            />
            <p className="quiet small">
              Click a line or drag over words to fill the active field. Hold Shift to add to it.
            </p>
          </>
        )}
        {!record.document && !record.sources.some(({ text }) => text) && <NoPages recordId={id} />}
        {record.sources.map(
          ({ text, listingId }, at) =>
            text && (
              <div key={at} className="card stack">
                <p className="prose">{text}</p>
                {listingId && (
                  <Link className="small" href={listingLink(listingId, { showing: id })}>
                    See it on its page
                  </Link>
                )}
              </div>
            ),
        )}
      </div>
      <form
        ref={form}
        className="stack editor"
        onClickCapture={(event) => {
          keepFocus(event);
          dropSecondClick(event);
        }}
        onSubmit={(event) => {
          event.preventDefault();
          approveUnlessWithdrawn();
        }}
      >
        {children}
        {draft.isResumed && <NotSavedYet onDiscard={discard} />}
        {record.state === "NEEDS_REVIEW" && record.generalDoubts.length > 0 && (
          <p className="notice doubt small">{record.generalDoubts.join(" ")}</p>
        )}
        <FieldBoxes
          editing={{ recordId: id, entryOf, change, active, activate: turnTo, settled: pointing.settled }}
          held={held}
          typed={Object.keys(typed)}
          isListed={!record.document}
          listed={listedFields(record)}
          adviceOn={adviceOn}
        />
        <div className="actions stack tight">
          <RecordNews draft={draft} />
          <Failure error={problem ?? error} />
          {glance.wasHasty && (
            <output className="notice small">This record has only just appeared. Look it over first.</output>
          )}
          <div className="row">
            <button className="primary" disabled={busy || isWithdrawn} aria-disabled={!glance.isSeen}>
              {approve} <kbd>Ctrl ↵</kbd>
            </button>
            <button type="button" disabled={busy || Object.keys(typed).length === 0} onClick={() => save(false)}>
              Save
            </button>
            {isWithdrawn && (
              <button type="button" className="danger" disabled={busy} onClick={() => save(true)}>
                Restore and approve
              </button>
            )}
            {onSkip && (
              <button type="button" onClick={onSkip}>
                Skip <kbd>Alt N</kbd>
              </button>
            )}
          </div>
        </div>
      </form>
    </div>
  );
}
