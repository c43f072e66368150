import { expect, test } from "vitest";
import { saved } from "../../e2e/testing/made-up/reports.ts";
import { makeReport, sampleReports, STYLES } from "../../samples/reports.ts";
import { readLayout } from "../reading/read.ts";
import { madeUpDocuments } from "../training/made-up/documents.ts";
import { madeUpSeries, SERIES_KINDS } from "../training/made-up/series.ts";
import { wordDoubt } from "../values/doubts/doubts.ts";
import { DEFAULT_THRESHOLD, isAccepted } from "../values/model.ts";
import { extract } from "./extract.ts";
import { TITLE_PAGES } from "./testing/title-pages.ts";

const HEAD = `What the reader makes of some made-up documents, be it right or wrong. It shows change, and not accuracy.
To write it anew: npm test -- extraction/metadata/results --update
`;

async function printed(name, report) {
  const [file] = saved({ [report.name]: await report.pdf() });
  return [name, await readLayout({ file, cache: false })];
}

/** Some are laid out as scans are, with doubtful letters. None needs OCR, whose results differ between machines. */
async function documents() {
  return [
    ...(await Promise.all([
      ...sampleReports()
        .slice(0, STYLES.length)
        .map((report) => printed(`the sample ${report.name}`, report)),
      printed("a sample with a stamp", makeReport({ seed: 40, stamp: "CONFIDENTIAL" })),
      printed("a sample marked as a draft", makeReport({ seed: 41, stamp: "DRAFT" })),
    ])),
    ...Object.entries(TITLE_PAGES),
    ...madeUpDocuments(24).map(({ id, layout }) => [id, layout]),
    ...Object.keys(SERIES_KINDS).map((kind) => [`an issue with ${kind}`, madeUpSeries(kind, 1, 1)[0].layout]),
  ];
}

const row = (label, text) => `  ${label.padEnd(20)} ${text}\n`;

function rowsOf(values, prefix = "") {
  return Object.entries(values).flatMap(([field, all]) =>
    all.map(({ text, role }) => row(prefix + field, role ? `${text} (${role})` : text)),
  );
}

/** Chances are left out: every training moves them all, which would bury the changes that a user sees. */
function described(name, extraction) {
  return [
    `${name}: ${isAccepted(extraction, DEFAULT_THRESHOLD) ? "accepted" : "needs review"}\n`,
    ...rowsOf(extraction.values),
    ...rowsOf(extraction.offered, "offered "),
    ...extraction.doubts.map((doubt) => row("doubt", wordDoubt(doubt))),
  ].join("");
}

test("made-up documents are read as results.txt says", async () => {
  const results = (await documents()).map(([name, layout]) => described(name, extract({ layout })));
  await expect([HEAD, ...results].join("\n")).toMatchFileSnapshot("results.txt");
});
