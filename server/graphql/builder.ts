import SchemaBuilder from "@pothos/core";
import ComplexityPlugin from "@pothos/plugin-complexity";
import DataloaderPlugin from "@pothos/plugin-dataloader";
import PrismaPlugin from "@pothos/plugin-prisma";
import RelayPlugin from "@pothos/plugin-relay";
import { getNullableType, isListType } from "graphql";
import { InputError } from "../../extraction/input-error.ts";
import type PrismaTypes from "../generated/pothos.ts";
import { getDatamodel } from "../generated/pothos.ts";
import type { Caller } from "../library/core/caller.ts";

export interface Context {
  caller: Caller;
  /** The address under which the client knows the library. */
  origin: string;
}

/** Cost counts each field once for every item that its lists may hold. */
const LIMITS = { depth: 12, breadth: 600, complexity: 100_000 };
const ITEMS_OF_A_PLAIN_LIST = 3;

export const builder = new SchemaBuilder<{
  Context: Context;
  PrismaTypes: PrismaTypes;
  DefaultFieldNullability: false;
  DefaultEdgesNullability: { list: false; items: false };
  DefaultNodeNullability: false;
  Scalars: { ID: { Input: string; Output: string }; DateTime: { Input: Date; Output: Date } };
}>({
  plugins: [RelayPlugin, DataloaderPlugin, PrismaPlugin, ComplexityPlugin],
  defaultFieldNullability: false,
  prisma: { client: ({ caller }) => caller.library.db, dmmf: getDatamodel() },
  complexity: {
    limit: LIMITS,
    fieldComplexity: ({ first }, _context, field) => {
      const isList = isListType(getNullableType(field.type)) && !["edges", "nodes", "hits"].includes(field.name);
      return {
        field: 1,
        multiplier: typeof first === "number" ? Math.max(1, first) : isList ? ITEMS_OF_A_PLAIN_LIST : 1,
      };
    },
    complexityError: (kind, result) =>
      new InputError("TOO_LARGE", `The query's ${kind.toLowerCase()} is past the limit of ${result[`max${kind}`]}.`),
  },
  relay: {
    nodeQueryOptions: false,
    nodesQueryOptions: false,
    nodesOnConnection: { description: "The items, without their cursors." },
    edgesFieldOptions: { description: "The items, each with its cursor.", nullable: { list: false, items: false } },
    nodeFieldOptions: { description: "The item.", nullable: false },
    cursorFieldOptions: { description: "Give it as `after` to go on from this item." },
    pageInfoTypeOptions: { description: "Where a stretch of a list ends." },
    pageInfoFieldOptions: { description: "Where this stretch ends." },
    hasNextPageFieldOptions: { description: "Whether more items follow." },
    hasPreviousPageFieldOptions: { description: "Whether this stretch began after a cursor." },
    startCursorFieldOptions: { description: "The cursor of the first item." },
    endCursorFieldOptions: { description: "The cursor of the last item." },
  },
});

builder.queryType({ description: "Reading a library. What the caller may not see is left out, or null." });
builder.mutationType({ description: "Changing a library." });

builder.scalarType("DateTime", {
  description: "A moment, in ISO 8601 and UTC.",
  serialize: (date) => date.toISOString(),
  parseValue: (text) => new Date(String(text)),
});

/** Options with nothing but a description. */
export const described = (description: string): { description: string } => ({ description });
export const maybe = (description: string): { description: string; nullable: true } => ({
  description,
  nullable: true,
});
export const needed = (description: string): { description: string; required: true } => ({
  description,
  required: true,
});

export type WithoutNulls<Input> = Input extends readonly (infer Item)[]
  ? WithoutNulls<Item>[]
  : Input extends object
    ? { [Key in keyof Input]: WithoutNulls<Exclude<Input[Key], null>> }
    : Input;

/** Arguments with each null taken as left out. */
export function withoutNulls<Input>(input: Input): WithoutNulls<Input> {
  if (Array.isArray(input)) return input.map(withoutNulls) as WithoutNulls<Input>;
  if (typeof input !== "object" || input === null) return input as WithoutNulls<Input>;
  return Object.fromEntries(
    Object.entries(input).flatMap(([key, value]) =>
      value === null || value === undefined ? [] : [[key, withoutNulls(value)]],
    ),
  ) as WithoutNulls<Input>;
}
