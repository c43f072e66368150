import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { ADDED_NAME, OWN_TYPES } from "../../../extraction/values/own-values.ts";
import { tidy } from "../../../extraction/values/text.ts";
import { permit } from "../access/permissions.ts";
import type { Caller } from "../core/caller.ts";
import { checked, conflict, notFound, optionalText, refuse, requiredText } from "../core/input.ts";
import { type Library, transaction } from "../core/library.ts";
import { typedFields } from "../listings/typed-fields.ts";
import { lockOwnFields, type OwnField, ownFieldOf, ownFields } from "./own-fields.ts";

const MOST_FIELDS = 200;
const MOST_CHOICES = 500;
/** A facet's value is no longer. */
const LONGEST_CHOICE = 100;

const DUBLIN_CORE_ELEMENTS =
  "title creator subject description publisher contributor date type format identifier source language relation coverage rights".split(
    " ",
  );

const NAME = z
  .string()
  .regex(
    ADDED_NAME,
    'A field\'s name begins with a capital and has up to 100 letters, digits and "_", such as "ProjectCode".',
  );

const DEFINITION = z.object({
  label: requiredText("The field's label", 100).overwrite(tidy),
  type: z.enum(OWN_TYPES, "A field of your own is text, a number, a date, a link or a choice."),
  choices: z
    .array(optionalText("A choice", LONGEST_CHOICE).overwrite(tidy))
    .max(MOST_CHOICES, `A list has at most ${MOST_CHOICES} choices.`)
    .transform(checkedChoices),
  repeatable: z.boolean(),
  required: z.boolean(),
  public: z.boolean(),
  facet: z.boolean(),
  dublinCore: z.string().nullable().transform(checkedElement),
  retired: z.boolean(),
});

type OwnDefinition = z.output<typeof DEFINITION>;

/** What is left out stays as it is. An empty `dublinCore` takes the mapping away. */
export type DefinitionInput = Partial<Omit<OwnDefinition, "type"> & { type: string }>;

const USUAL: DefinitionInput = {
  type: "text",
  choices: [],
  repeatable: false,
  required: false,
  public: true,
  facet: false,
  dublinCore: null,
  retired: false,
};

/** A change of any other part alters nothing that is published, indexed or doubted. */
const CONCERNING_RECORDS = ["type", "required", "public", "facet", "dublinCore", "retired"] as const;

function checkedChoices(given: string[]): string[] {
  const choices = given.filter(Boolean);
  const keys = choices.map((choice) => choice.toLowerCase());
  const twice = choices.find((choice, at) => keys.indexOf(choice.toLowerCase()) !== at);
  return twice ? refuse(`The choice "${twice}" is in the list twice.`) : choices;
}

function checkedElement(given: string | null): string | null {
  const element = given?.trim().replace(/^dc[:.]/, "");
  if (!element || DUBLIN_CORE_ELEMENTS.includes(element)) return element || null;
  return refuse(`Dublin Core has no element "${given}". Use one of ${DUBLIN_CORE_ELEMENTS.join(", ")}.`);
}

function checkedDefinition(input: DefinitionInput): OwnDefinition {
  const definition = checked(DEFINITION, input);
  if (definition.type === "choice" && definition.choices.length === 0) refuse("A list needs at least one choice.");
  return definition;
}

/** A listing's values also stand in its record's title and text, so an admin could not make such a field internal. */
async function checkFreeOfOntologies(library: Library, name: string): Promise<void> {
  for (const [ontology, fields] of await typedFields(library))
    if (fields.some((field) => field.name === name))
      refuse(`The ontology "${ontology}" has a field ${name}. Give yours another name. Its label may be the same.`);
}

export function listOwnFields(caller: Caller): Promise<OwnField[]> {
  permit(caller, "manage fields");
  return ownFields(caller.library.db);
}

/** Any values that records already hold under this name become the field's, as they are. */
export async function createField(caller: Caller, given: string, input: DefinitionInput): Promise<OwnField> {
  permit(caller, "manage fields");
  const name = checked(NAME, given.trim().normalize("NFC"));
  const definition = checkedDefinition({ ...USUAL, label: name, ...input });
  await checkFreeOfOntologies(caller.library, name);
  return transaction(caller.library, async (tx) => {
    await lockOwnFields(tx.db);
    const others = await ownFields(tx.db);
    const twin = others.find((other) => other.name.toLowerCase() === name.toLowerCase());
    if (twin) {
      const advice = twin.retired ? " It is retired, and can be brought back." : "";
      conflict(`There is already a field ${twin.name}.${advice}`);
    }
    if (others.length >= MOST_FIELDS) refuse(`A library has at most ${MOST_FIELDS} fields of its own.`);
    await tx.enqueue("refield", [{ name }]);
    return ownFieldOf(await tx.db.ownField.create({ data: { name, ...definition, followedTo: "" } }));
  });
}

/** It alters no stored value. With `version`, it is refused if the definition has changed since. */
export async function updateField(
  caller: Caller,
  name: string,
  input: DefinitionInput,
  version?: number,
): Promise<OwnField> {
  permit(caller, "manage fields");
  return transaction(caller.library, async (tx) => {
    await lockOwnFields(tx.db);
    const row = (await tx.db.ownField.findUnique({ where: { name } })) ?? notFound(`field of your own as "${name}"`);
    if (version !== undefined && version !== row.version)
      conflict(`The field “${row.label}” has changed since you opened it. Nothing was saved.`);
    const next = checkedDefinition({ ...row, ...input });
    if (isDeepStrictEqual({ ...row, ...next }, row)) return ownFieldOf(row);
    const concernsRecords = CONCERNING_RECORDS.some((part) => next[part] !== row[part]);
    if (concernsRecords) await tx.enqueue("refield", [{ name }]);
    const data = { ...next, version: row.version + 1, ...(concernsRecords && { followedTo: "" }) };
    return ownFieldOf(await tx.db.ownField.update({ where: { name }, data }));
  });
}
