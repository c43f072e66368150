import { kindOf } from "../../layout/page-kind.ts";
import type { Labelled } from "../document.ts";
import { inTurn } from "../turns.ts";
import { article } from "./article.ts";
import { memo } from "./memo.ts";
import { report } from "./report.ts";
import { madeUpSeries, SERIES_KINDS } from "./series.ts";
import { thesis } from "./thesis.ts";

/** Real training documents are mostly papers. Users bring more reports, theses and memos than that. */
const KINDS = [report, thesis, article, report, memo, article, report, thesis];
const COUNT = 1200;
/** They count as this many sources, and so are spread over the folds. */
const SOURCES = 12;

/** So many series of each kind are taught, each of so many issues. */
const SERIES = { ofEachKind: 6, issues: 14 };

/** Real series are mostly of papers, which the reader has right untaught. These are of kinds that it must be taught. */
export function madeUpClasses(): Labelled[] {
  const kinds = Object.keys(SERIES_KINDS) as (keyof typeof SERIES_KINDS)[];
  return kinds.flatMap((kind, at) =>
    Array.from({ length: SERIES.ofEachKind }, (_, one) =>
      madeUpSeries(kind, 1 + at * SERIES.ofEachKind + one, SERIES.issues),
    ).flat(),
  );
}

/** Made-up front matter with all its right values. The same every time. */
export function madeUpDocuments(count = COUNT): Labelled[] {
  return Array.from({ length: count }, (_, seed): Labelled => {
    const work = inTurn(KINDS, seed)(seed);
    const pages = work.pages().filter((page, at) => at === 0 || kindOf(page) !== "blank");
    return {
      id: `made-up-${seed}`,
      file: `made-up-${seed}`,
      folder: "",
      source: `made-up-${Math.floor(seed / KINDS.length) % SOURCES}`,
      layout: { mediaType: "application/pdf", pageCount: pages.length, pages, titlePage: 1, properties: {} },
      values: work.values,
      verdicts: {},
      isMadeUp: true,
    };
  });
}
