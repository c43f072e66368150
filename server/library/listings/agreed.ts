import { isReproduced } from "../../../extraction/templates/learning/examples/example.ts";
import type { ChangeSet, SourceKind } from "../../generated/prisma/client.ts";
import { classesBeyond, permitWholeClass } from "../access/classes.ts";
import { may, permit } from "../access/permissions.ts";
import { shutTo } from "../access/rules.ts";
import type { Caller } from "../core/caller.ts";
import { arrangementOf, givesValues } from "../files/model.ts";
import { catalogueExamples } from "../intake/catalogues/examples.ts";
import { beginBulkChange } from "../records/bulk/bulk.ts";
import { allTexts, extractionOf, touchedFields } from "../records/model/draft.ts";

const COMPARED = ["title", "creator", "date", "identifier"];
const MOST_OFFERED = 50;

type Rows = Record<string, { version: number; fields: Record<string, string[]> }>;

/** A class's records that have both a PDF and a listing, with the unverified values on which the two agree.
 * So have those whose catalogue says what their PDF prints. */
export async function agreedValues(caller: Caller, classId: string): Promise<Rows> {
  // They are there to teach the class. A member is only told how many there are.
  const isShut = may(caller, "edit records") || shutTo(caller).length > 0;
  if (isShut && (await classesBeyond(caller, [classId])).length > 0) return {};
  const records = await caller.library.db.record.findMany({
    where: { classId, sources: { some: { kind: "LISTING" } } },
    include: { sources: true },
    take: MOST_OFFERED,
  });
  const rows = records.map((record) => {
    const { id, version, sources } = record;
    const touched = touchedFields(record);
    const textsFrom = (kind: SourceKind): Record<string, string[]> => {
      const source = sources.find((one) => one.kind === kind && givesValues(arrangementOf(record), one));
      return source ? allTexts(extractionOf(source).values) : {};
    };
    const listed = textsFrom("LISTING");
    const read = textsFrom("FILE");
    const agreed = COMPARED.filter(
      (field) => !touched.includes(field) && listed[field] && isReproduced(field, read[field] ?? [], listed[field]),
    );
    return [id, { version, fields: Object.fromEntries(agreed.map((field) => [field, read[field]!])) }] as const;
  });
  const agreeing = rows.filter(([, { fields }]) => Object.keys(fields).length > 0);
  return Object.fromEntries([...agreeing, ...(await catalogueExamples(caller.library, classId))]);
}

/** A person takes those values as verified, and so a report index teaches the class. */
export async function adoptAgreedValues(caller: Caller, classId: string): Promise<ChangeSet> {
  permit(caller, "edit records");
  await permitWholeClass(caller, classId);
  const rows = await agreedValues(caller, classId);
  return beginBulkChange(caller, "Verified where the PDF agrees with its listing or catalogue", Object.keys(rows), {
    act: "fill",
    rows,
    person: caller.name,
  });
}
