import { citationOf, type CitationRun, textOfRuns } from "../../formats/citing/citation.ts";
import { jsonLdOf } from "../../formats/citing/json-ld.ts";
import { type MetaTag, metaTagsOf } from "../../formats/citing/meta-tags.ts";
import { STYLE_NAMES, type StyleName, STYLES } from "../../formats/citing/styles.ts";
import { type Work, workOf } from "../../formats/work.ts";
import type { Record as RecordRow } from "../../generated/prisma/client.ts";
import { visitor } from "../../library/core/caller.ts";
import { exportedRecords } from "../../library/exchange/exports.ts";
import { statementOf, valuesOf } from "../../library/records/model/draft.ts";
import { builder, described, maybe } from "../builder.ts";
import { loaderOf } from "../loaders.ts";

const StyleType = builder.enumType("CitationStyle", {
  description: "APA's 7th edition, Chicago's 17th with author and date, and IEEE.",
  values: STYLE_NAMES,
});

const RunType = builder.objectRef<CitationRun>("CitationRun").implement({
  description: "A stretch of a citation.",
  fields: (t) => ({
    text: t.exposeString("text", described("Plain text, never markup.")),
    italic: t.exposeBoolean("italic", described("Whether it is set in italics.")),
  }),
});

const CitationType = builder.objectRef<{ style: StyleName; runs: CitationRun[] }>("Citation").implement({
  description: "A record's entry in a list of references.",
  fields: (t) => ({
    style: t.expose("style", { type: StyleType, description: "Its style." }),
    label: t.string({ description: "What people call that style.", resolve: ({ style }) => STYLES[style].label }),
    text: t.string({ description: "All of it, as plain text.", resolve: ({ runs }) => textOfRuns(runs) }),
    runs: t.expose("runs", { type: [RunType], description: "The same, parted where italics begin and end." }),
  }),
});

const MetaTagType = builder.objectRef<MetaTag>("MetaTag").implement({
  description: "A `meta` element of a page.",
  fields: (t) => ({
    name: t.exposeString("name", described("Such as `citation_author`. Several may have the same.")),
    content: t.exposeString("content", described("Plain text.")),
  }),
});

/** A citation names no files or links, so the record's own row is enough. */
const citedWork = (record: RecordRow, origin: string): Work =>
  workOf({ id: record.id, ...statementOf(valuesOf(record)), files: [] }, origin);

/** What is meant for crawlers is made as a visitor sees the record, whoever asks. */
const publicWorkLoader = loaderOf(async (ids, { caller, origin }): Promise<(Work | undefined)[]> => {
  const items = await exportedRecords(visitor(caller.library), ids);
  const works = new Map(items.map((item) => [item.id, workOf(item, origin)]));
  return ids.map((id) => works.get(id));
});

builder.prismaObjectFields("Record", (t) => ({
  citation: t.string({
    description: "In the APA style.",
    complexity: 500,
    resolve: (record, _, { origin }) => textOfRuns(citationOf(citedWork(record, origin), "APA")),
  }),
  citations: t.field({
    type: [CitationType],
    description: "One in each style.",
    complexity: { field: 1500, multiplier: STYLE_NAMES.length },
    resolve(record, _, { origin }) {
      const work = citedWork(record, origin);
      return STYLE_NAMES.map((style) => ({ style, runs: citationOf(work, style) }));
    },
  }),
  metaTags: t.field({
    type: [MetaTagType],
    description: "Google Scholar's tags and Dublin Core, for its page. Empty unless visitors see it.",
    async resolve({ id }, _, context) {
      const work = await publicWorkLoader(context).load(id);
      return work ? metaTagsOf(work) : [];
    },
  }),
  jsonLd: t.string({
    ...maybe("Its description in the terms of schema.org, safe within a `script`. Null unless visitors see it."),
    async resolve({ id }, _, context) {
      const work = await publicWorkLoader(context).load(id);
      return work && jsonLdOf(work);
    },
  }),
}));
