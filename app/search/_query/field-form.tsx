"use client";
import { useRouter, useSearchParams } from "next/navigation";
import { type FormEvent, type ReactNode, useEffect, useRef } from "react";
import { capitalised } from "@/_lib/words";
import { Input, Options, Select } from "@/_ui/forms/labelled";
import { changed } from "../state";
import { submitted } from "../submitted";
import { partsOf, queryOf } from "./field-query";

const USUAL = ["title", "creator", "subject", "publisher", "identifier", "series"];
const YEARS = /^(?<from>\d*)\.\.(?<to>\d*)$/;

export interface SearchedField {
  name: string;
  label: string;
}

interface FieldFormProps {
  /** The library's own fields, which have boxes as the usual ones do. */
  own: SearchedField[];
  /** The others, by the heading that they have in the menu. */
  groups: Record<string, SearchedField[]>;
}

/** Writes a query for those who do not know how, and so shows how. It starts from the query in the box. */
export function FieldForm({ own, groups }: FieldFormProps): ReactNode {
  const router = useRouter();
  const parameters = useSearchParams();
  const form = useRef<HTMLFormElement>(null);
  const query = parameters.get("q") ?? "";
  const boxes = [...USUAL.map((name) => ({ name, label: capitalised(name) })), ...own];
  const { words, conditions } = partsOf(query, (field, value) =>
    field === "year" ? YEARS.test(value) : boxes.some(({ name }) => name === field),
  );
  const valueOf = (name: string): string => conditions.find(({ field }) => field === name)?.value ?? "";
  const { from = "", to = "" } = YEARS.exec(valueOf("year"))?.groups ?? {};
  useEffect(() => form.current?.reset(), [query]);

  function search(event: FormEvent<HTMLFormElement>): void {
    const value = submitted(event);
    const q = queryOf({
      words: value("q"),
      phrase: value("phrase"),
      any: value("any"),
      none: value("none"),
      conditions: [
        { field: value("another"), value: value("value") },
        ...boxes.map(({ name }) => ({ field: name, value: value(`in-${name}`) })),
        { field: "year", value: (value("from") || value("to")) && `${value("from")}..${value("to")}` },
      ],
    });
    router.push(changed(parameters, { q }), { scroll: false });
  }

  return (
    <details>
      <summary>Search by field</summary>
      <form ref={form} className="card by-field" onSubmit={search}>
        <Input label="All these words" name="q" defaultValue={words} />
        <Input label="This exact phrase" name="phrase" />
        <Input label="Any of these words" name="any" />
        <Input label="None of these words" name="none" />
        {boxes.map(({ name, label }) => (
          <Input key={name} label={label} name={`in-${name}`} defaultValue={valueOf(name)} />
        ))}
        <Input label="From year" name="from" type="number" min={0} defaultValue={from} />
        <Input label="To year" name="to" type="number" min={0} defaultValue={to} />
        <Select label="Another field" name="another">
          {Object.entries(groups).map(([heading, fields]) => (
            <OptionGroup key={heading} heading={heading} fields={fields.filter(({ name }) => !USUAL.includes(name))} />
          ))}
        </Select>
        <Input label="Its value" name="value" />
        <div>
          <button className="primary">Search</button>
        </div>
      </form>
    </details>
  );
}

function OptionGroup({ heading, fields }: { heading: string; fields: SearchedField[] }): ReactNode {
  if (fields.length === 0) return null;
  return (
    <optgroup label={heading}>
      <Options of={fields.map(({ name, label }) => [name, label])} />
    </optgroup>
  );
}
