import {
  getNamedType,
  getNullableType,
  type GraphQLField,
  type GraphQLInputType,
  type GraphQLNamedType,
  type GraphQLSchema,
  isEnumType,
  isInputObjectType,
  isListType,
  isNonNullType,
  isObjectType,
} from "graphql";
import type { Answer, Recto } from "./recto.ts";

// Asks every field of the API for all that lies behind it, with each of some ids and names as its arguments.

type Field = GraphQLField<unknown, unknown>;
type Input = { name: string; type: GraphQLInputType };

export interface Probes {
  ids: string[];
  /** By the name of a field: more ids, for it alone. */
  moreIds: Record<string, string[]>;
  /** For the other place, where a field takes two ids. */
  ownId: string;
  /** By the name of an argument: the values to try. Optional arguments are given only if they are here. */
  values: Record<string, unknown[]>;
}

export interface Told {
  field: string;
  variables: object;
  data: unknown;
  errors: string[];
}

const MOST_LISTED = { atRoot: 30, within: 3 };
const needs = ({ type }: Input): boolean => isNonNullType(type);

/** These are asked for whole only by the field that gives one by its id, which keeps the other queries small. */
const ASKED_BY_ID = ["Record", "Class", "ChangeSet", "Collection", "Import"];

/** A type's fields are all asked for where it is first met, and only its plain texts and ids after that. */
function selectionOf(type: GraphQLNamedType, refused: Set<string>, met: Set<string>): string {
  if (!isObjectType(type)) return "";
  const isFirst = !met.has(type.name);
  met.add(type.name);
  const fields = Object.values(type.getFields()).filter(({ name, type: of }) => {
    if (name === "edges" || refused.has(name)) return false;
    return (
      isFirst ||
      name === "nodes" ||
      (/^(?:String|ID)$/.test(getNamedType(of).name) && !/^(?:citation|jsonLd)$/.test(name))
    );
  });
  const parts = fields.map(({ name, args, type: of }) => {
    const given = args.filter(needs).map((arg) => `${arg.name}: ${arg.name === "first" ? MOST_LISTED.within : '"a"'}`);
    return `${name}${given.length > 0 ? `(${given})` : ""} ${selectionOf(getNamedType(of), refused, met)}`;
  });
  return `{ __typename ${parts.join(" ")} }`;
}

/** Values for some arguments: one set for each probe of each, with the others at their first. */
function variantsOf(inputs: readonly Input[], probes: Probes): Record<string, unknown>[] {
  const isId = ({ type }: Input): boolean => getNamedType(type).name === "ID";
  const options = inputs
    .filter((input) => needs(input) || isId(input) || input.name in probes.values)
    .map((input) => ({ ...input, all: [...(needs(input) ? [] : [undefined]), ...valuesOf(input, probes)] }));
  const usual = Object.fromEntries(options.map(({ name, all }) => [name, all[0]]));
  return [usual, ...options.flatMap(({ name, all }) => all.slice(1).map((value) => ({ ...usual, [name]: value })))];
}

function valuesOf({ name, type: wrapped }: Input, probes: Probes): unknown[] {
  const type = getNullableType(wrapped);
  if (name in probes.values) return probes.values[name]!;
  if (isListType(type)) return valuesOf({ name, type: type.ofType }, probes).map((one) => [one]);
  if (isEnumType(type)) return type.getValues().map((value) => value.name);
  if (isInputObjectType(type)) return variantsOf(Object.values(type.getFields()), probes);
  if (type.name === "ID") return [probes.ownId, ...probes.ids];
  return [{ Int: name === "first" ? MOST_LISTED.atRoot : 1, Boolean: true }[type.name] ?? "made-up"];
}

function textOf(root: string, { name, args, type }: Field, refused: Set<string>): string {
  const declared = args.map((arg) => `$${arg.name}: ${arg.type}`);
  const passed = args.map((arg) => `${arg.name}: $${arg.name}`);
  const call = args.length > 0 ? `(${declared}) { ${name}(${passed})` : `{ ${name}`;
  const met = new Set(ASKED_BY_ID.filter((one) => one.toLowerCase() !== name.toLowerCase()));
  return `${root} ${call} ${selectionOf(getNamedType(type), refused, met)} }`;
}

export async function walk(
  server: Recto,
  schema: GraphQLSchema,
  {
    token,
    probes,
    root,
    skips,
  }: { token: string; probes: Probes; root: "query" | "mutation"; skips(field: string): boolean },
): Promise<Told[]> {
  const fields = Object.values((root === "query" ? schema.getQueryType() : schema.getMutationType())!.getFields());
  // A field that this person's role is refused would blank the answer around it, so it is asked for only once.
  const refused = new Set<string>();
  const told: Told[] = [];
  async function ask(field: Field, variables: object): Promise<void> {
    const { data, errors = [] } = await server.post(textOf(root, field, refused), variables, token);
    const messages = errors.map((error: Answer) => `${error.extensions.code}: ${error.message}`);
    told.push({ field: field.name, variables, data, errors: messages });
    const inner = errors.filter(
      ({ path, message }: Answer) => path?.length > 1 && /^You need the \w+ role/.test(message),
    );
    for (const { path } of inner) refused.add(path.at(-1));
    if (inner.length > 0) await ask(field, variables);
  }
  for (const field of fields.filter(({ name }) => !skips(name)))
    for (const variables of variantsOf(field.args, {
      ...probes,
      ids: [...probes.ids, ...(probes.moreIds[field.name] ?? [])],
    }))
      await ask(field, variables);
  return told;
}
