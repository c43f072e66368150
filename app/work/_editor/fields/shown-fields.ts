import { uniq } from "es-toolkit";
import type { Fields } from "@/_lib/definitions";
import { MAIN_FIELDS } from "@/_lib/fields";
import type { Typed } from "../values/entry";

/** By the family of a type: what a work of that kind needs. */
const FIELDS_OF_TYPE: Partial<Record<string, string[]>> = {
  report: ["series", "seriesNumber"],
  thesis: ["degree", "institution", "contributor"],
  article: ["source", "volume", "issue", "pages"],
  paper: ["source", "pages"],
  chapter: ["source", "pages"],
  book: ["edition", "series"],
};

/** Where a record has these they follow the main fields, so that no empty box stands on the way to them. */
const SIDE_FIELDS = [
  "alternative",
  "affiliation",
  "contributor",
  "type",
  "subject",
  "language",
  "rights",
  "relation",
  "source",
  "coverage",
];

/** An older record may have a type's label, such as "Technical Report", or no more than "article". */
export function familyOf(fields: Fields, type: string): string | undefined {
  const text = type.trim().toLowerCase();
  const { choices } = fields.of("type");
  return (
    (choices.find(({ value }) => value === text) ?? choices.find(({ group }) => group === text))?.group ?? undefined
  );
}

/** A name that is added to a thesis's contributors is an advisor's, until the person says otherwise. */
export function withUsualRole(fields: Fields, { name, type }: { name: string; type: string }, typed: Typed): Typed {
  if (name !== "contributor") return typed;
  return { ...typed, role: familyOf(fields, type) === "thesis" ? "advisor" : undefined };
}

/** A field of the record's ontology. One that has a twin among the built-in fields is edited in that one's box. */
export interface ListedField {
  name: string;
  twin: string | undefined;
}

export interface Showing {
  /** Those that the record has, that it is offered, or that its collection requires. */
  held: string[];
  /** Those that the person has asked for or typed into, in that order. */
  added: string[];
  family: string | undefined;
  /** It has no document, as an advertisement has none. */
  isListed: boolean;
  listed?: ListedField[];
  showsAll: boolean;
}

/** The fields that the editor has a box for, in order. Typing into a box never moves it. */
export function shownFields(
  fields: Fields,
  { held, added, family, isListed, listed = [], showsAll }: Showing,
): string[] {
  const names = (isShown: (field: Fields["all"][number]) => boolean): string[] =>
    fields.all.filter(isShown).map(({ name }) => name);
  // An advertisement's price must not hide below a report's empty fields.
  const ofOntology = [
    ...listed.map(({ name, twin }) => twin ?? name),
    ...held.filter((name) => fields.of(name).origin === "ONTOLOGY"),
  ];
  const leading = isListed ? ofOntology : [];
  const shown = uniq([
    "title",
    ...leading,
    ...MAIN_FIELDS,
    ...SIDE_FIELDS.filter((name) => held.includes(name)),
    "type",
    ...(FIELDS_OF_TYPE[family ?? ""] ?? []),
    ...names(({ name, required }) => required || held.includes(name)),
    ...held,
    ...ofOntology,
    ...names(({ origin }) => showsAll && origin !== "ONTOLOGY"),
    ...added,
  ]);
  return shown.filter((name) => added.includes(name) || !listed.some((field) => field.name === name && field.twin));
}

/** No two boxes have one label. A listing's record calls a built-in field what its ontology does. */
export function labelIn(
  fields: Fields,
  name: string,
  { family, isListed, listed = [] }: Pick<Showing, "family" | "isListed" | "listed">,
): string {
  if (name === "contributor" && family === "thesis") return "Advisors and other contributors";
  const named = isListed ? listed.find(({ twin }) => twin === name) : undefined;
  const { label, origin } = fields.of(named?.name ?? name);
  const isTaken = fields.all.some(
    (other) => other.origin !== "ONTOLOGY" && other.label === label && other.name !== name,
  );
  if (named) return isTaken ? fields.of(name).label : label;
  return origin === "ONTOLOGY" && isTaken ? `${label}, as listed` : label;
}
