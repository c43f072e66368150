import { uniq } from "es-toolkit";
import { useRouter } from "next/navigation";
import { type FormEvent, type ReactNode, useMemo, useState } from "react";
import { ask } from "@/_lib/api";
import { useQuery } from "@/_lib/hooks";
import { useStore } from "@/_lib/store";
import { counted, folded, listingLink } from "@/_lib/words";
import { Input } from "@/_ui/forms/labelled";
import { Failure } from "@/_ui/states";
import { TextButton } from "@/_ui/text-button";
import { FieldCard } from "./field-card";
import { FindValue } from "./find-value";
import { Frame } from "./frame";
import { type Field, type PointedExamples, LESSONS, valueAt, withField, withNewField, withValue } from "./lesson";
import { fieldsIn, marksOf, textsIn } from "./marks";
import { bringIntoView } from "./paint";
import type { PlaceInPage } from "./places";
import { emptiedIn, outcomeOf, Preview } from "./preview";
import { type FoundRecord, type Ontology, PREVIEW, type PageReading, SAVE, type ShownListing } from "./requests";
import { SaveForm } from "./save-form";

interface TeachProps {
  shown: ShownListing;
  ontology: Ontology | undefined;
  /** How the ontology that is to be improved reads the page, and how many records were corrected. */
  improved?: { reading: PageReading; corrected: number };
}

const FIRST: PointedExamples = withNewField({ fields: [], notRecords: [] }, "Title");

/** A field that a person named "list price" is `ListPrice` in the ontology. */
const nameAsRead = (name: string, taught: { fields: { given: string; name: string }[] } | undefined): string =>
  taught?.fields.find(({ given }) => given === name)?.name ?? name;

/** Naming fields and pointing at their values, with what that comes to after each click. */
export function Teach({ shown, ontology, improved }: TeachProps): ReactNode {
  const router = useRouter();
  const improves = improved !== undefined;
  const key = `${shown.documentId} ${improves}`;
  const fixed = useMemo(() => fieldsIn(improved?.reading), [improved?.reading]);
  const begun = useMemo(
    () =>
      improves ? { fields: fixed.map((name) => ({ name, values: [] })), notRecords: [] } : (shown.lesson ?? FIRST),
    [improves, fixed, shown.lesson],
  );
  const kept = useStore(LESSONS)[key];
  const lesson: PointedExamples = kept ?? begun;
  const [page, setPage] = useState<Document>();
  const [activeName, setActive] = useState<string>();
  const [chosen, setChosen] = useState<PlaceInPage[]>();
  const [problem, setProblem] = useState<string>();
  const active = lesson.fields.find(({ name }) => name === activeName) ?? lesson.fields[0];

  const pointed = lesson.fields.filter(({ values }) => values.length > 0);
  const hasExamples = pointed.length > 0 || (improves && improved.corrected + lesson.notRecords.length > 0);
  const asked = { id: shown.id, showing: shown.documentId, lesson: { ...lesson, fields: pointed, improves } };
  const preview = useQuery(PREVIEW, hasExamples ? asked : null, { keepPreviousData: true, revalidateOnFocus: false });
  const taught = hasExamples && !preview.error ? preview.data?.previewListingLesson : undefined;
  const reading = taught?.reading ?? improved?.reading;
  const marks = useMemo(() => {
    const fields = lesson.fields.map(({ name, type, values }) => ({
      name: nameAsRead(name, taught),
      isLink: type === "LINK",
      pointed: values,
    }));
    return marksOf(reading, fields, chosen);
  }, [lesson, taught, reading, chosen]);

  function change(next: PointedExamples | undefined): void {
    LESSONS.set(key, next);
    setProblem(undefined);
  }
  function point(range: Range): void {
    if (!page) return;
    if (!active) return setProblem("Name a field first.");
    const isLink = marks.fields[lesson.fields.indexOf(active)]?.isLink && fixed.includes(active.name);
    const value = valueAt(range, isLink ? { ...active, type: "LINK" } : active);
    if (!value) return setProblem(active.type === "LINK" || isLink ? "That is no link." : "There are no words there.");
    change(withField(lesson, active.name, { values: withValue(page, active, value) }));
  }
  function add(event: FormEvent<HTMLFormElement>): void {
    event.preventDefault();
    const name = String(new FormData(event.currentTarget).get("field-name")).trim();
    if (!/^\p{L}/u.test(name)) return setProblem("A field’s name begins with a letter.");
    const known = lesson.fields.find((field) => folded(field.name) === folded(name));
    if (!known) change(withNewField(lesson, name));
    setActive(known?.name ?? name);
    event.currentTarget.reset();
  }
  function show(record: FoundRecord | undefined): void {
    setChosen(record?.places);
    if (page) bringIntoView(page, record?.places[0]);
    page?.defaultView?.frameElement?.scrollIntoView({ block: "nearest" });
  }
  function showMiss(name: string): void {
    if (!reading) return;
    const lacking = reading.records.filter((record) => textsIn(record, name).length === 0);
    show(lacking[(lacking.findIndex(({ places }) => places === chosen) + 1) % lacking.length]);
  }
  async function save(saving: { name: string }): Promise<void> {
    if (!improves && !pointed.some(({ element }) => element === "title"))
      throw new Error("Say which field is the title, and point at it in a record.");
    const { saveListingLesson } = await ask(SAVE, { ...asked, ...saving });
    router.push(listingLink(saveListingLesson.id));
    LESSONS.set(key, undefined);
  }
  function foundFor(field: Field, name: string): Parameters<typeof FieldCard>[0]["found"] {
    if (!reading || (field.values.length === 0 && !fixed.includes(name))) return undefined;
    const having = reading.records.filter((record) => textsIn(record, name).length > 0);
    return {
      in: having.length,
      of: reading.records.length,
      type: taught?.fields.find((one) => one.name === name)?.type,
    };
  }

  return (
    <>
      <div className="spread pointing">
        <Frame documentId={shown.documentId} page={page} onPage={setPage} marks={marks} onPoint={point} />
        <div className="stack">
          <p className="small">
            {improved?.corrected ? `It learns from ${counted(improved.corrected, "corrected record")}. ` : ""}
            {improves && "To teach it more, choose a field, and click its value where that is missed or wrong."}
            {!improves && !active && "Name a field."}
            {!improves && active && (
              <>
                Click the <b>{active.name}</b> of two or three records, or drag over a part of a text. Click any that is
                missed, too.
              </>
            )}
          </p>
          <ul className="stack tight" aria-label="Fields">
            {lesson.fields.map((field, at) => (
              <FieldCard
                key={field.name}
                field={field}
                at={at}
                isActive={field === active}
                isFixed={fixed.includes(field.name)}
                found={foundFor(field, nameAsRead(field.name, taught))}
                onActivate={() => setActive(field.name)}
                onChange={(part) => change(withField(lesson, field.name, part))}
                onRemove={() => change({ ...lesson, fields: lesson.fields.filter((one) => one !== field) })}
                onShowMiss={() => showMiss(nameAsRead(field.name, taught))}
              >
                {page?.body && <FindValue page={page} field={field.name} onPoint={point} />}
              </FieldCard>
            ))}
          </ul>
          <form className="row ends" onSubmit={add}>
            <Input label="Another field" name="field-name" placeholder="Author, Price, Link" maxLength={60} required />
            <button>Add</button>
          </form>
          <Failure error={problem ?? (hasExamples ? preview.error?.message : undefined)} />
          <output
            className={
              taught
                ? `notice small ${taught.reading.missed.length + emptiedIn(taught.reading) > 0 ? "doubt" : ""}`
                : "quiet small"
            }
            aria-busy={preview.isValidating}
          >
            {preview.isLoading ? "Learning…" : taught ? outcomeOf(taught.reading) : "The other records will light up."}
          </output>
          {taught?.unplaced.slice(0, 5).map(({ field, text, onPage }, at) => (
            <p key={at} className="notice doubt small">
              {field}: “{text}”{" "}
              {onPage ? "could not be learned with the others." : "is not on the page, so it teaches nothing."}
            </p>
          ))}
          {lesson.notRecords.length > 0 && (
            <p className="small">
              Said to be no records: {lesson.notRecords.length}.{" "}
              <TextButton onClick={() => change({ ...lesson, notRecords: lesson.notRecords.slice(0, -1) })}>
                Take back the last
              </TextButton>
            </p>
          )}
          {hasExamples && (
            <SaveForm
              shown={shown}
              replaced={improves || shown.lesson ? ontology : undefined}
              improves={improves}
              onSave={save}
            />
          )}
          {kept && (
            <p className="quiet small">
              This is kept in this tab, and is not saved yet.{" "}
              <TextButton onClick={() => confirm("Forget what you have pointed at?") && change(undefined)}>
                Start again
              </TextButton>
            </p>
          )}
        </div>
      </div>
      {taught && (
        <>
          <Preview
            reading={taught.reading}
            onShow={show}
            onReject={(path) => change({ ...lesson, notRecords: uniq([...lesson.notRecords, path]) })}
          />
          <details>
            <summary>The ontology’s text</summary>
            <pre className="ontology-text small">{taught.source}</pre>
          </details>
        </>
      )}
    </>
  );
}
