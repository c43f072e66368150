import pMap from "p-map";
import { coverageCurve, type CoveragePoint } from "../../../extraction/evaluation/coverage.ts";
import { addTallies, NO_TALLY, type Tally, tallyValues } from "../../../extraction/evaluation/score.ts";
import { groupBy } from "../../../extraction/lists.ts";
import { FIELDS } from "../../../extraction/values/model.ts";
import { Prisma } from "../../generated/prisma/client.ts";
import { seenMembers } from "../access/classes.ts";
import { permit } from "../access/permissions.ts";
import { READING, shutTo } from "../access/rules.ts";
import type { Caller } from "../core/caller.ts";
import { idsOf } from "../core/ids.ts";
import { layoutOf } from "../documents/layouts.ts";
import { countFindable } from "../records/counts.ts";
import { type Verified, verifiedRecords } from "./learning/examples.ts";

const MOST_RECORDS = 2000;
/** The baseline is trained on the spot, so it gets fewer. */
const MOST_BY_LINE = 300;

export interface FieldScore {
  field: string;
  /** How many of the scored records have it verified. */
  records: number;
  byValue: Tally;
  byLine?: Tally;
  baseline?: Tally;
}

export interface Evaluation {
  /** How many verified records were scored. */
  records: number;
  /** The share of all records that were accepted on confidence, with nothing that a person verified. */
  unaided: number;
  fields: FieldScore[];
  classes: { classId: string | null; records: number; fields: FieldScore[] }[];
  coverage: CoveragePoint[];
}

/** Scores what Recto read against what people verified, leaving out the examples that live templates learned from. */
export async function evaluate(caller: Caller, { byLine }: { byLine: boolean }): Promise<Evaluation> {
  permit(caller, "read the catalogue's workings");
  const { library } = caller;
  const { db } = library;
  const latest = await db.$queryRaw<{ id: string }[]>`
    SELECT id FROM "Record" WHERE cardinality(verified) > 0 AND "mergedIntoId" IS NULL AND ${READING.rows(caller)}
      AND EXISTS (SELECT FROM "Source" WHERE "recordId" = "Record".id AND kind = 'FILE')
      AND id NOT IN (SELECT unnest("exampleIds") FROM "Template" JOIN "Class" ON "templateId" = "Template".id WHERE "Class"."mergedIntoId" IS NULL)
    ORDER BY "updatedAt" DESC, id DESC LIMIT ${MOST_RECORDS}`;
  const records = await verifiedRecords(library, { id: { in: idsOf(latest) } });

  async function scores(group: Verified[]): Promise<FieldScore[]> {
    const judged = byLine
      ? await pMap(
          group.slice(0, MOST_BY_LINE),
          async ({ document, verified, read }) => ({ layout: await layoutOf(library, document), verified, read }),
          { concurrency: 8 },
        )
      : [];
    const lines = judged.length > 0 ? await library.pool.run("scoreLines", { documents: judged }) : {};
    return FIELDS.map((field) => {
      const tallies = group.flatMap(({ verified, read }) =>
        verified[field] ? tallyValues(field, read[field] ?? [], verified[field]) : [],
      );
      return {
        field,
        records: tallies.length,
        byValue: tallies.reduce(addTallies, NO_TALLY),
        byLine: lines[field]?.recto,
        baseline: lines[field]?.baseline,
      };
    }).filter(({ byValue }) => byValue.given + byValue.wanted > 0);
  }

  const classes: Evaluation["classes"] = [];
  for (const [classId, members] of groupBy(records, (record) => record.classId))
    classes.push({ classId, records: members.length, fields: await scores(members) });
  const isSeen = shutTo(caller).length > 0 ? seenMembers(caller) : Prisma.sql`true`;
  const [{ unaided, arrivals }] = await db.$queryRaw<[{ unaided: number; arrivals: (string | null)[] }]>`
    SELECT (SELECT count(*)::int FROM "Record" WHERE state = 'ACCEPTED' AND cardinality(verified) = 0 AND "mergedIntoId" IS NULL
        AND "bulkMarks" = '{}' AND ${READING.rows(caller)}) AS unaided,
      (SELECT coalesce(json_agg("classId" ORDER BY id), '[]') FROM "Document" WHERE "titlePage" IS NOT NULL AND ${isSeen}) AS arrivals`;
  return {
    records: records.length,
    unaided: unaided && unaided / Math.max(unaided, await countFindable(caller, {})),
    fields: await scores(records),
    classes,
    coverage: coverageCurve(arrivals),
  };
}
