import type { Totals } from "../../library/usage/clicks.ts";
import {
  type CollectionName,
  type MonthUsage,
  mostUsedRecords,
  openReport,
  type RecordUsage,
  type Report,
  usageByCollection,
  usageByMonth,
  usageOfRecords,
} from "../../library/usage/report.ts";
import { builder, withoutNulls, described, maybe } from "../builder.ts";
import { limitOf, pageArguments } from "../connections.ts";
import { loaderOf } from "../loaders.ts";
import { RecordType } from "../records/records.ts";

const CountedType = builder.interfaceRef<Totals>("Counted").implement({
  description: "Use by people, without robots and double clicks.",
  fields: (t) => ({
    views: t.exposeInt("views", described("How often a record's page was opened.")),
    downloads: t.exposeInt("downloads", described("How often a record's file was fetched.")),
  }),
});
const interfaces = [CountedType];

const UsageType = builder.objectRef<Totals>("Usage").implement({ description: "All the use of a record.", interfaces });

const MonthType = builder.objectRef<MonthUsage>("MonthUsage").implement({
  description: "The use in one month.",
  interfaces,
  fields: (t) => ({ month: t.exposeString("month", described("As `2026-03`, in UTC.")) }),
});

const CollectionType = builder.objectRef<CollectionName & Totals>("CollectionUsage").implement({
  description: "The use of records while they were in one collection.",
  interfaces,
  fields: (t) => ({
    slug: t.exposeString("slug", maybe("Null if it has been deleted.")),
    name: t.exposeString("name", described("Its name.")),
  }),
});

const RecordUsageType = builder.objectRef<RecordUsage>("RecordUsage").implement({
  description: "The use of one record in a period.",
  interfaces,
  fields: (t) => ({ record: t.expose("record", { type: RecordType, ...maybe("Null if it has been deleted.") }) }),
});

const ReportType = builder.objectRef<Report>("UsageReport").implement({
  description: "The use in a period.",
  fields: (t) => ({
    months: t.field({ type: [MonthType], description: "Each of its months, in order.", resolve: usageByMonth }),
    collections: t.field({ type: [CollectionType], description: "The most used first.", resolve: usageByCollection }),
    records: t.field({
      type: [RecordUsageType],
      description: "The most used first. `/usage.csv` has them all.",
      args: { first: pageArguments.first },
      resolve: (report, { first }) => mostUsedRecords(report, limitOf(first)),
    }),
  }),
});

const usageLoader = loaderOf((ids, { caller }) => usageOfRecords(caller, ids));

builder.prismaObjectField("Record", "usage", (t) =>
  t.field({
    type: UsageType,
    description: "With that of the records that were merged into it. It is some seconds behind.",
    resolve: ({ id }, _, context) => usageLoader(context).load(id),
  }),
);

builder.queryField("usage", (t) =>
  t.field({
    type: ReportType,
    description: "Views and downloads by month, collection and record. For admins.",
    args: {
      from: t.arg.string(described("The first month, as `2026-01`. Eleven before the last, unless given.")),
      to: t.arg.string(described("The last month. This one, unless given.")),
      collection: t.arg.string(described("A slug.")),
    },
    resolve: (_, args, { caller }) => openReport(caller, withoutNulls(args)),
  }),
);
