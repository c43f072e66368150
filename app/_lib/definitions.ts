import { graphql } from "./api";
import type { DefinitionFragment, FieldDefinitionsQuery } from "./generated/graphql";
import { labelOf } from "./words";

graphql(`
  fragment Qualified on Value {
    text
    printed
    language
    role
    scheme
    funder
    agent {
      kind
      orcid
      ror
      affiliations
    }
    page
    box {
      ...Box
    }
  }
`);

graphql(`
  fragment Definition on FieldDefinition {
    name
    label
    type
    repeatable
    required
    public
    facet
    qualifiers
    origin
    retired
    choices {
      value
      label
      group
      superseded
    }
  }
`);

export const FIELD_DEFINITIONS = graphql(`
  query FieldDefinitions {
    fieldDefinitions(withRetired: true) {
      ...Definition
    }
    vocabulary {
      roles
      identifierSchemes
      hostSchemes
    }
  }
`);

export type Definition = DefinitionFragment;

/** A library's fields. A page gets them from `libraryFields` on the server, and from `useFields` in the browser. */
export interface Fields {
  /** The built-in ones first. */
  all: Definition[];
  /** Not among `all`. Records may still have their values. */
  retired: Definition[];
  /** The built-in ones that a document or a template can give. */
  readable: Definition[];
  /** Those that admins defined. */
  own: Definition[];
  vocabulary: FieldDefinitionsQuery["vocabulary"];
  /** A record may hold a field that nothing defines any more. That one is a list of texts. */
  of(name: string): Definition;
  /** What people read for a value: a choice's label, and otherwise its own text. */
  shown(name: string, text: string): string;
}

function undefinedField(name: string): Definition {
  return {
    name,
    label: labelOf(name),
    type: "TEXT",
    repeatable: true,
    required: false,
    public: true,
    facet: false,
    qualifiers: [],
    origin: "ONTOLOGY",
    retired: false,
    choices: [],
  };
}

export function fieldsFrom({ fieldDefinitions, vocabulary }: FieldDefinitionsQuery): Fields {
  // An ontology has only names for its fields, and these are worded as they are in facets and history.
  const all = fieldDefinitions.map((one) => (one.origin === "ONTOLOGY" ? { ...one, label: labelOf(one.name) } : one));
  const byName = new Map(all.map((definition) => [definition.name, definition]));
  const of = (name: string): Definition => byName.get(name) ?? undefinedField(name);
  return {
    all: all.filter(({ retired }) => !retired),
    retired: all.filter(({ retired }) => retired),
    readable: all.filter(({ origin, type }) => origin === "BUILT_IN" && type !== "RECORD"),
    own: all.filter(({ origin, retired }) => origin === "ADMIN" && !retired),
    vocabulary,
    of,
    shown: (name, text) => of(name).choices.find(({ value }) => value === text)?.label ?? text,
  };
}
