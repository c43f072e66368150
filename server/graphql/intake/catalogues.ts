import { CATALOGUE_FORMATS } from "../../../extraction/catalogues/model.ts";
import type { Package } from "../../generated/prisma/client.ts";
import { PackageStage } from "../../generated/prisma/enums.ts";
import { ownFields } from "../../library/fields/own-fields.ts";
import { localNameOf, type Mapping, targetOf } from "../../library/intake/catalogues/mapping.ts";
import {
  detailsOfItem,
  type ItemDetails,
  type Leftover,
  type PackagePreview,
} from "../../library/intake/catalogues/model.ts";
import {
  continueImport,
  continueWithoutCatalogues,
  countEntries,
  countKnownEntries,
  type EntryCounts,
  keptOf,
  looksLikeCatalogue,
  packagesOf,
  prepareCatalogues,
  targetsOfLeftovers,
} from "../../library/intake/catalogues/packages.ts";
import { undoImport } from "../../library/intake/catalogues/undoing/undo.ts";
import { getImport } from "../../library/intake/imports/imports.ts";
import { builder, withoutNulls, described, maybe, needed } from "../builder.ts";
import { ChangeSetType } from "../records/changes.ts";
import { SourceType } from "../records/sources.ts";
import { ImportType, ItemType } from "./imports.ts";

const StageType = builder.enumType(PackageStage, {
  name: "PackageStage",
  description: "How far an import's catalogues have got. At PREVIEW they wait for `continueImport`.",
});

const ChoiceInput = builder.inputType("LeftoverChoice", {
  description: "What becomes of the values that a catalogue has under one name, and that have no field.",
  fields: (t) => ({
    name: t.string(needed("The catalogue's own, such as dc.description.provenance.")),
    to: t.string(described("A field's name, `note`, `omit`, or `keep` for keeping them where only members see them.")),
    local: t.boolean(
      described("`to` is a field of the library's own, and is made as an internal one if need be. For admins."),
    ),
  }),
});

const OpeningInput = builder.inputType("FileOpening", {
  description: "Enough of a file to tell whether it is a catalogue.",
  fields: (t) => ({
    path: t.string(needed("With its folders.")),
    head: t.string(needed("Up to its first 64 KB, in base64.")),
  }),
});

const LeftoverType = builder.objectRef<Leftover & { to: string }>("Leftover").implement({
  description: "Something that entries say, and that has no field.",
  fields: (t) => ({
    name: t.exposeString("name", described("The catalogue's own.")),
    count: t.exposeInt("count", described("How many entries have it.")),
    samples: t.exposeStringList("samples", described("The start of a few of its values.")),
    to: t.exposeString("to", described("Where it goes: a field's name, `keep` or `omit`.")),
    localName: t.string({
      description: "What a field that is made for it is called.",
      resolve: ({ name }) => localNameOf(name),
    }),
  }),
});

const FormatType = builder.objectRef<PackagePreview["catalogues"][number]>("CatalogueFiles").implement({
  description: "The catalogues of one format.",
  fields: (t) => ({
    format: t.exposeString("format", described("Such as bibtex or dspace-archive.")),
    label: t.string({ description: "The same for people.", resolve: ({ format }) => CATALOGUE_FORMATS[format] }),
    path: t.exposeString("path", described("That of the first.")),
    count: t.exposeInt("count", described("How many there are.")),
  }),
});

const FailureType = builder.objectRef<PackagePreview["failures"][number]>("CatalogueFailure").implement({
  description: "An entry that cannot be read, or a catalogue that cannot be read to its end.",
  fields: (t) => ({
    path: t.exposeString("path", described("That of the catalogue.")),
    number: t.exposeInt("number", maybe("The entry's, from 1.")),
    line: t.exposeInt("line", maybe("Where the entry begins.")),
    message: t.exposeString("message", described("Why, in plain words.")),
  }),
});

const PreviewType = builder.objectRef<PackagePreview & { mapping: Mapping }>("CataloguePreview").implement({
  description: "What an import's catalogues hold.",
  fields: (t) => ({
    catalogues: t.expose("catalogues", { type: [FormatType], description: "By format." }),
    entries: t.exposeInt("entries", described("All of them, with the failed.")),
    failed: t.exposeInt("failed", described("Entries that cannot be read.")),
    known: t.exposeInt("known", described("Entries that an earlier import into the collection has made a record of.")),
    hidden: t.exposeInt("hidden", described("Entries that are withdrawn or private. They are not published.")),
    files: t.exposeInt("files", described("Files that entries name, and that came with them.")),
    closedFiles: t.exposeInt("closedFiles", described("Those of them that are closed or under an embargo.")),
    missingFiles: t.exposeInt("missingFiles", described("Files that entries name, and that did not come.")),
    otherFiles: t.exposeInt(
      "otherFiles",
      described("Files that no entry names, and that are catalogued by themselves."),
    ),
    failures: t.expose("failures", { type: [FailureType], description: "The first 20." }),
    leftovers: t.field({
      type: [LeftoverType],
      description: "What has no field, the commonest first.",
      async resolve({ leftovers, mapping }, _, { caller }) {
        const own = await ownFields(caller.library.db);
        return leftovers.map((leftover) => ({ ...leftover, to: targetOf(leftover.name, mapping, own) }));
      },
    }),
  }),
});

const EntryCountsType = builder.objectRef<EntryCounts>("EntryCounts").implement({
  description: "The entries that have been written, by what they did.",
  fields: (t) => ({
    new: t.exposeInt("new", described("Made a record.")),
    joined: t.exposeInt(
      "joined",
      described("Went to the record that had been made of their file alone, or by a harvest."),
    ),
    updated: t.exposeInt("updated", described("Differ from an earlier export's.")),
    unchanged: t.exposeInt("unchanged", described("Are as an earlier export had them. Their outcome is DUPLICATE.")),
    failed: t.exposeInt("failed", described("Could not be read.")),
    withdrawn: t.exposeInt(
      "withdrawn",
      described("Of the new and the updated, those that their repository had withdrawn."),
    ),
  }),
});

const PackageType = builder.objectRef<Package>("Package").implement({
  description: "The catalogues of an import, with the files that came beside them.",
  fields: (t) => ({
    stage: t.expose("stage", { type: StageType, description: "How far it has got." }),
    preview: t.field({
      type: PreviewType,
      ...maybe("Null until all its files have arrived and its catalogues have been read."),
      resolve: ({ preview, mapping }) =>
        preview ? { ...(preview as unknown as PackagePreview), mapping: mapping as Mapping } : null,
    }),
    written: t.field({
      type: EntryCountsType,
      description: "What its entries have done so far.",
      complexity: 10,
      resolve: ({ importId }, _, { caller }) => countEntries(caller, importId),
    }),
  }),
});

builder.prismaObjectField(ImportType, "package", (t) =>
  t.loadable({
    type: PackageType,
    ...maybe("Its catalogues, if it has or expects any."),
    load: (ids: string[], { caller }) => packagesOf(caller, ids),
    resolve: ({ id }) => id,
  }),
);

const EntryType = builder.objectRef<ItemDetails & { number: number }>("ImportEntry").implement({
  description: "One entry of a catalogue.",
  fields: (t) => ({
    number: t.exposeInt("number", described("Its place in its catalogue, from 1.")),
    line: t.exposeInt("line", maybe("Where it begins, in a format that has lines.")),
    title: t.exposeString("title", maybe("The start of its title.")),
    hidden: t.exposeString("hidden", maybe("`withdrawn` or `private`, if its repository did not show it.")),
    effect: t.exposeString("effect", maybe("`new`, `joined`, `updated` or `unchanged`. Null if it failed.")),
  }),
});

builder.prismaObjectField(ItemType, "entry", (t) =>
  t.field({
    type: EntryType,
    ...maybe("If the row is for an entry of the catalogue at `path`."),
    resolve(item) {
      const { number, ...details } = detailsOfItem(item);
      return item.kind === "ENTRY" && number !== undefined ? { ...details, number } : null;
    },
  }),
);

const KeptType = builder.objectRef<[string, string[]]>("KeptLeftover").implement({
  description: "Something that an entry says, and that has no field.",
  fields: (t) => ({
    name: t.string({ description: "The catalogue's own.", resolve: ([name]) => name }),
    values: t.stringList({ description: "As the catalogue has them.", resolve: ([, values]) => values }),
  }),
});

builder.objectField(SourceType, "leftovers", (t) =>
  t.field({
    type: [KeptType],
    description: "Of a catalogue's entry or a harvested item: what has no field. Empty for visitors.",
    resolve: ({ id, kind }, _, { caller }) => (kind === "CATALOGUE" || kind === "HARVEST" ? keptOf(caller, id) : []),
  }),
);

builder.queryFields((t) => ({
  looksLikeCatalogue: t.boolean({
    description: "Whether any of some files does. If so, say `expected` to `prepareCatalogues`. For cataloguers.",
    args: { files: t.arg({ type: [OpeningInput], ...needed("Those that are about to be declared.") }) },
    resolve: (_, { files }, { caller }) => looksLikeCatalogue(caller, files),
  }),
  knownEntries: t.int({
    description: "For a dry run: how many of some entries have a record already. For cataloguers.",
    args: {
      collection: t.arg.string(needed("A slug. There need be no such collection.")),
      keys: t.arg({ type: t.arg.listRef(t.arg.listRef("String")), ...needed("Those of each entry.") }),
    },
    resolve: (_, { collection, keys }, { caller }) => countKnownEntries(caller, collection, keys),
  }),
  leftoverTargets: t.stringList({
    description: "For a dry run: where each of some leftovers would go. For cataloguers.",
    args: {
      collection: t.arg.string(needed("A slug. There need be no such collection.")),
      names: t.arg.stringList(needed("As the catalogue has them.")),
      mapping: t.arg({ type: [ChoiceInput], description: "What would be asked." }),
    },
    resolve: (_, { collection, names, mapping }, { caller }) =>
      targetsOfLeftovers(caller, collection, names, withoutNulls(mapping ?? [])),
  }),
}));

builder.mutationFields((t) => ({
  prepareCatalogues: t.field({
    type: ImportType,
    description: "Says what to do with an import's catalogues. Call it before `declareFiles`. For cataloguers.",
    args: {
      importId: t.arg.id(needed("The import.")),
      expected: t.arg.boolean(
        described("One is coming, so files of any kind are taken, and held until it has been read."),
      ),
      preview: t.arg.boolean(described("Write nothing until `continueImport`.")),
      encoding: t.arg.string(described("Of those that are not in Unicode, such as windows-1251.")),
      mapping: t.arg({ type: [ChoiceInput], description: "For the others, the collection's last choices hold." }),
    },
    async resolve(_, { importId, ...options }, { caller }) {
      await prepareCatalogues(caller, importId, withoutNulls(options));
      return getImport(caller, importId);
    },
  }),
  continueImport: t.field({
    type: ImportType,
    description:
      "Goes on from the preview of its catalogues, or else without the files that have not arrived. For cataloguers.",
    args: {
      id: t.arg.id(needed("The import.")),
      mapping: t.arg({ type: [ChoiceInput], description: "Only at the preview." }),
      withoutCatalogues: t.arg.boolean(
        described("At the preview: pass them over, and catalogue the other files as usual."),
      ),
    },
    async resolve(_, { id, mapping, withoutCatalogues }, { caller }) {
      if (withoutCatalogues) await continueWithoutCatalogues(caller, id);
      else await continueImport(caller, id, withoutNulls(mapping ?? []));
      return getImport(caller, id);
    },
  }),
  undoImport: t.field({
    type: ChangeSetType,
    description: "Takes back an import that has catalogues, or stops one that is under way. For cataloguers.",
    args: { id: t.arg.id(needed("The import.")) },
    resolve: (_, { id }, { caller }) => undoImport(caller, id),
  }),
}));
