import { uniqBy } from "es-toolkit";
import { graphql } from "@/_lib/api";
import { KEY_FIELDS, linesOf, textsOf, valuesOf } from "@/_lib/fields";
import type { EditableFragment } from "@/_lib/generated/graphql";
import type { ListedField } from "../fields/shown-fields";
import type { Placed } from "./entry";

graphql(`
  fragment Editable on Record {
    id
    version
    state
    held
    title
    confidence
    generalDoubts
    restriction
    filesPublic
    collection {
      slug
      name
    }
    class {
      id
      name
    }
    document {
      id
      pageCount
      titlePage
    }
    fields {
      name
      verified
      partlyVerified
      confidence
      values {
        verified
        ...Qualified
        doubts
      }
    }
    emptyFields {
      name
      confidence
      required
      offered {
        ...Qualified
        doubts
      }
    }
    sources {
      text
      listingId
      ontologyFields {
        name
        twin
      }
      alternatives {
        name
        values {
          ...Qualified
        }
      }
    }
  }
`);

export const textOf = (values: Placed[]): string => values.map(({ text }) => text).join("\n");

/** The editor opens at the first field that is in doubt, on the page where that was read. */
export function openingOf(record: EditableFragment): { field: string; page: number } {
  const field = KEY_FIELDS.find((name) => valuesOf(record, name)[0]?.doubts.length) ?? "title";
  return { field, page: valuesOf(record, field)[0]?.page ?? record.document?.titlePage ?? 1 };
}

/** The fields that a record has, that it is offered, or that its collection requires. */
export function heldFields({ fields, emptyFields }: EditableFragment): string[] {
  const wanted = emptyFields.filter(({ offered, required }) => required || offered.length > 0);
  return [...fields, ...wanted].map(({ name }) => name);
}

/** The fields of its listings' ontologies. One that a person has made differ from its twin needs a box of its own. */
export function listedFields(record: EditableFragment): ListedField[] {
  // A date says more than the year that stands for it.
  const isInStep = (name: string, twin: string): boolean =>
    !record.fields.some((field) => field.name === name && field.verified) ||
    textsOf(record, twin).join("\n").startsWith(textsOf(record, name).join("\n"));
  return record.sources
    .flatMap(({ ontologyFields }) => ontologyFields)
    .map(({ name, twin }) => ({ name, twin: twin && isInStep(name, twin) ? twin : undefined }));
}

export type Offered = EditableFragment["emptyFields"][number]["offered"];

/** What was read for an empty field, and held back as not likely right. */
export function offeredFor(record: EditableFragment, name: string): Offered {
  return record.emptyFields.find((field) => field.name === name)?.offered ?? [];
}

/** The chance that a field is right as it is stored, be it empty. */
export function confidenceOf({ fields, emptyFields }: EditableFragment, name: string): number | "verified" | undefined {
  if (fields.some((field) => field.name === name && field.verified)) return "verified";
  return [...fields, ...emptyFields].find((field) => field.name === name)?.confidence ?? undefined;
}

/** The runners-up, without what the field already holds or is offered. */
export function alternativesOf(record: EditableFragment, name: string, current: string): Placed[] {
  const all = record.sources.flatMap(({ alternatives }) => valuesOf({ fields: alternatives }, name));
  return uniqBy(all, ({ text }) => text)
    .filter(({ text }) => !linesOf(current).includes(text))
    .slice(0, 5);
}
