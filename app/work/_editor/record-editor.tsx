"use client";
import { type ReactNode, useEffect, useEffectEvent, useRef, useState } from "react";
import { ask, graphql } from "@/_lib/api";
import { FIELDS, MAIN_FIELDS, SINGLE_FIELDS, valuesOf } from "@/_lib/fields";
import type { BoxFragment, EditableFragment } from "@/_lib/generated/graphql";
import { useAction, useKeys } from "@/_lib/hooks";
import { type Overlay, Sheet } from "@/_ui/sheet";
import { Failure } from "@/_ui/states";
import { FieldBox } from "./field-box";
import { Offer } from "./offer";
import { saveRecord } from "./save";
import {
  alternativesOf,
  confidenceOf,
  type Offered,
  offeredFor,
  openingOf,
  type Placed,
  textOf,
  type Typed,
} from "./typed";

const HOUSE_FORM = graphql(`
  query HouseForm($field: String!, $printed: String!) {
    houseForm(field: $field, printed: $printed)
  }
`);

interface EditorProps {
  record: EditableFragment;
  /** What the main button says. */
  approve: string;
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
  const { record: opened, approve, onSaved, onApproving, onConflict, onSkip, hidden, children } = props;
  // A record that is read again in the background must not change under the reviewer's eyes.
  const [record, setRecord] = useState(opened);
  const doubtsOf = (name: string): string[] => valuesOf(record, name)[0]?.doubts ?? [];
  const [typed, setTyped] = useState<Record<string, Typed>>({});
  const [active, setActive] = useState(openingOf(opened).field);
  const [page, setPage] = useState(openingOf(opened).page);
  const [showsAll, setShowsAll] = useState(false);
  const { run, busy, error } = useAction({ refreshes: false });
  const form = useRef<HTMLFormElement>(null);

  const textIn = (name: string): string => typed[name]?.text ?? textOf(valuesOf(record, name));
  const offerIn = (name: string): Offered => (textIn(name) === "" ? offeredFor(record, name) : []);
  const alternatives = alternativesOf(record, active, textIn(active) || textOf(offerIn(active)));
  const type = (name: string, text: string, pointed: Placed[] = []): void =>
    setTyped((all) => ({ ...all, [name]: { text, pointed: [...pointed, ...(all[name]?.pointed ?? [])] } }));
  const fill = (values: Placed[], adds: boolean): void =>
    type(
      active,
      [adds && textIn(active), textOf(values)].filter(Boolean).join(SINGLE_FIELDS.has(active) ? " " : "\n"),
      values,
    );
  function take(value: Placed): void {
    // The first identifier is the main one.
    if (active === "identifier") type(active, `${value.text}\n${textIn(active)}`.trim(), [value]);
    else fill([value], !SINGLE_FIELDS.has(active));
  }

  function takeOffer(name: string): void {
    type(name, textOf(offerIn(name)), offerIn(name));
    focusOn(name);
  }

  function point(printed: string, box: BoxFragment, adds: boolean): void {
    void run(async () => {
      const { houseForm } = await ask(HOUSE_FORM, { field: active, printed });
      if (houseForm.length === 0) throw new Error(`“${printed.slice(0, 80)}” holds no ${active}.`);
      fill(
        houseForm.map((text) => ({ text, page, box })),
        adds,
      );
    });
  }

  const isWithdrawn = record.state === "WITHDRAWN";
  /** A key that is pressed from habit must not take back a withdrawal. That has a button of its own. */
  function approveUnlessWithdrawn(): void {
    if (!isWithdrawn) save(true);
  }
  function showLatest(latest: EditableFragment): void {
    setRecord(latest);
    onConflict?.();
  }

  function save(confirm: boolean): void {
    if (busy) return;
    if (confirm) onApproving?.(true);
    void run(async () => {
      const saved = await saveRecord({ seen: record, typed, confirm, onConflict: showLatest }).catch(
        (cause: unknown) => {
          if (confirm) onApproving?.(false);
          throw cause;
        },
      );
      setRecord(saved);
      setTyped({});
      onSaved(saved, confirm);
    });
  }

  function pressed(event: KeyboardEvent): void {
    const choices = [
      ...(offerIn(active).length > 0 ? [() => takeOffer(active)] : []),
      ...alternatives.map((value) => () => take(value)),
    ];
    const choose = event.altKey && choices[Number(/^Digit(\d)$/.exec(event.code)?.[1]) - 1];
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) approveUnlessWithdrawn();
    else if (event.altKey && event.code === "KeyN" && onSkip) onSkip();
    else if (choose) choose();
    else return;
    event.preventDefault();
  }
  useKeys(pressed, { enabled: !hidden });
  function focusOn(name: string): void {
    form.current?.querySelector<HTMLElement>(`[name="${name}"]`)?.focus({ preventScroll: true });
  }
  const focusActive = useEffectEvent(() => focusOn(active));
  useEffect(() => {
    if (!hidden) focusActive();
  }, [hidden]);

  function focus(name: string): void {
    setActive(name);
    setPage((typed[name]?.pointed[0] ?? valuesOf(record, name)[0] ?? offerIn(name)[0])?.page ?? page);
  }

  const filled = record.fields.map(({ name }) => name);
  const wanted = record.emptyFields
    .filter(({ offered, required }) => required || offered.length > 0)
    .map(({ name }) => name);
  // An advertisement's price must not hide below a report's empty fields.
  const leading = record.document ? [] : filled.filter((name) => !FIELDS.includes(name));
  const names = [
    ...new Set([
      "title",
      ...leading,
      ...MAIN_FIELDS,
      ...FIELDS.filter((name) => showsAll || filled.includes(name) || wanted.includes(name)),
      ...filled,
      ...wanted,
    ]),
  ];
  const overlays = names.flatMap((name) =>
    [...(typed[name]?.pointed ?? []), ...valuesOf(record, name)].flatMap(({ text, page: on, box }): Overlay[] =>
      box && on === page && textIn(name).includes(text) ? [{ box, kind: name === active ? "active" : "outline" }] : [],
    ),
  );
  const offerOverlays = offerIn(active).flatMap(({ page: on, box }): Overlay[] =>
    box && on === page ? [{ box, kind: "offered" }] : [],
  );
  if (hidden) return null;
  return (
    <div className="spread">
      <div className="stays stack tight">
        {record.document && (
          <Sheet
            document={record.document}
            page={page}
            onPage={setPage}
            overlays={[...overlays, ...offerOverlays]}
            onPoint={point}
          />
        )}
        {record.document && (
          <p className="quiet small">
            Click a line or drag over words to fill the active field. Hold Shift to add to it.
          </p>
        )}
        {record.sources.map(
          ({ text }, at) =>
            text && (
              <p key={at} className="card prose">
                {text}
              </p>
            ),
        )}
      </div>
      <form
        ref={form}
        className="stack editor"
        onSubmit={(event) => (event.preventDefault(), approveUnlessWithdrawn())}
      >
        {children}
        {record.state === "NEEDS_REVIEW" && record.generalDoubts.length > 0 && (
          <p className="notice doubt small">{record.generalDoubts.join(" ")}</p>
        )}
        {names.map((name) => (
          <FieldBox
            key={name}
            name={name}
            text={textIn(name)}
            doubts={typed[name] || record.state !== "NEEDS_REVIEW" || !MAIN_FIELDS.includes(name) ? [] : doubtsOf(name)}
            confidence={typed[name] ? undefined : confidenceOf(record, name)}
            offer={
              offerIn(name).length > 0 && (
                <Offer
                  name={name}
                  offered={offerIn(name)}
                  isActive={name === active}
                  onShow={() => focusOn(name)}
                  onTake={() => takeOffer(name)}
                />
              )
            }
            alternatives={name === active ? alternatives : []}
            onFocus={() => focus(name)}
            onType={(text) => type(name, text)}
            onTake={take}
          />
        ))}
        {!showsAll && (
          <p>
            <button type="button" className="link small" onClick={() => setShowsAll(true)}>
              Show the empty fields
            </button>
          </p>
        )}
        <div className="actions stack tight">
          <Failure error={error} />
          <div className="row">
            <button className="primary" disabled={busy || isWithdrawn}>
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
