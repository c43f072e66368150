import type { Repair } from "../../extraction/listings/draft.ts";
import { SourceKind } from "../generated/prisma/enums.ts";
import { detailsOf } from "../library/listings/store.ts";
import { may } from "../library/permissions.ts";
import { extractionsOf, type SourceWithParts } from "../library/records/read.ts";
import { builder, is, maybe } from "./builder.ts";
import { DocumentType } from "./documents.ts";
import { loaderOf } from "./loaders.ts";
import { fieldsOf, FieldType } from "./values.ts";

const KindType = builder.enumType(SourceKind, {
  name: "SourceKind",
  description: "A PDF or scan, a span of a listing, or a harvested item.",
});

export const RepairType = builder.objectRef<Repair>("Repair").implement({
  description: "One step of a listing record's rearrangement.",
  fields: (t) => ({
    kind: t.exposeString("kind", is("`distributed`, `divided`, `merged` or `pulled in`.")),
    note: t.exposeString("note", is("What was done.")),
    before: t.exposeFloat("before", is("The measure before.")),
    after: t.exposeFloat("after", is("The measure after.")),
  }),
});

export const extractionLoader = loaderOf((ids, { caller }) => extractionsOf(caller, ids));

const listed = (source: SourceWithParts): ReturnType<typeof detailsOf> | undefined =>
  source.kind === "LISTING" ? detailsOf(source) : undefined;

export const SourceType = builder.objectRef<SourceWithParts>("Source").implement({
  description: "Where some of a record's values come from.",
  fields: (t) => ({
    id: t.exposeID("id", is("As its values name it.")),
    kind: t.expose("kind", { type: KindType, ...is("What it is.") }),
    document: t.field({
      type: DocumentType,
      ...maybe("Its file. A listing's page holds other records too, and is for cataloguers."),
      resolve: ({ kind, document }, _, { caller }) =>
        kind === "FILE" || may(caller, "import files") ? document : null,
    }),
    address: t.string({
      ...maybe("The URL of its listing or repository. The path of a saved page is for members."),
      resolve(source, _, { caller }) {
        const address = source.listing?.address ?? (source.details as { url?: string } | null)?.url;
        return caller.role || /^https?:/.test(address ?? "") ? address : null;
      },
    }),
    ontology: t.string({
      ...maybe("The ontology that a listing was read with."),
      resolve: (source) => listed(source)?.ontology,
    }),
    text: t.string({
      ...maybe("The text of a listing's record, as rearranged."),
      resolve: (source) => listed(source)?.text,
    }),
    gone: t.boolean({
      ...is("Whether its listing no longer has it."),
      resolve: (source) => listed(source)?.gone ?? false,
    }),
    repairs: t.field({
      type: [RepairType],
      ...is("How a listing's record was rearranged."),
      resolve: (source) => listed(source)?.repairs ?? [],
    }),
    alternatives: t.field({
      type: [FieldType],
      ...is("All that was read from it, the runners-up too. Empty except to cataloguers."),
      async resolve({ id }, _, context) {
        const extraction = may(context.caller, "edit records") ? await extractionLoader(context).load(id) : undefined;
        const { values = {}, alternatives = {} } = extraction ?? {};
        const names = Object.keys({ ...values, ...alternatives });
        return fieldsOf(
          Object.fromEntries(names.map((name) => [name, [...(values[name] ?? []), ...(alternatives[name] ?? [])]])),
        );
      },
    }),
  }),
});
