import { expect, test } from "vitest";
import { statedValue } from "../../../../extraction/values/model.ts";
import { partOfFile } from "../../files/difference.ts";
import { type FileEntry, filesOf, MEMBERS } from "../../files/model.ts";
import type { Draft } from "../../records/model/draft.ts";
import { arranged, type Incoming, isNewWork, type Receiver } from "./arranging.ts";

const reading = (title: string) => ({ values: { title: [statedValue(title, "")] } });

/** It has report.pdf, which is titled Tides, and data.csv. */
function record(more: Partial<Draft> = {}, entries: Record<string, Partial<FileEntry>> = {}): Receiver {
  const data = { name: "data.csv", mediaType: null, closed: MEMBERS, added: 1, ...entries.data };
  const report = { name: "report.pdf", mediaType: null, ...entries.report };
  const files = { main: "report", entries: { report, data } };
  const draft = { state: "ACCEPTED", turns: {}, verified: [], bulkMarks: {}, closedSources: [], values: {}, files };
  const source = {
    id: "s",
    kind: "FILE",
    document: { id: "report", ...report },
    extraction: reading("Tides"),
  } as const;
  return { draft: { ...draft, ...more } as Draft, sources: [source], mainSize: 1000 };
}

function file(name: string, { title = "", of = "", isCopy = false, restriction = "" } = {}): Incoming {
  return {
    documentId: "new",
    name,
    size: 1e6,
    entry: { name, mediaType: null, restriction },
    ...(title && { reading: { extraction: reading(title) } }),
    ...(of && { earlier: { documentId: of, isCopy } }),
  } as Incoming;
}

/** The ids of its files: the main one with a star, and the closed ones in brackets. */
function after(receiver: Receiver, incoming: Incoming): string {
  const { files } = arranged(receiver, [incoming], { turn: 2, folder: "Tides" });
  return filesOf({ files, closedSources: [] }, receiver.sources)
    .map(({ id, main, entry }) => (entry.closed ? `[${id}]` : id) + (main ? "*" : ""))
    .join(" ");
}

const APPROVED = { state: "APPROVED" } as const;
const version = (title: string, more = {}) => file("report.pdf", { title, of: "report", ...more });
const newData = file("data.csv", { of: "data" });

test.each([
  ["a newcomer is closed", record(), file("appendix.pdf", { title: "B" }), "report* [data] [new]"],
  ["a likelier one becomes the main file", record(), file("Tides.pdf", { title: "B" }), "new* [report] [data]"],
  ["but not after a decision", record(APPROVED), file("Tides.pdf", { title: "B" }), "report* [data] [new]"],
  ["a version replaces", record(), version("Other"), "new* [data]"],
  ["after a decision, only with the same title", record(APPROVED), version("TIDES"), "new* [data]"],
  ["and otherwise stands beside", record({ verified: ["title"] }), version("Other"), "[new] report* [data]"],
  ["a closed file's version is closed", record({}, { report: { closed: MEMBERS } }), version("Tides"), "[new]* [data]"],
  ["and so is a stamped one", record(), version("Tides", { restriction: "SECRET" }), "[new]* [data]"],
  ["an unreadable version changes nothing", record(), version(""), "report* [data]"],
  ["an attachment's version replaces", record(APPROVED), newData, "report* [new]"],
  ["but not one that a person opened", record({}, { data: { closed: undefined } }), newData, "report* [new] data"],
  ["a removed file's version stays out", record({}, { data: { removed: true } }), newData, "report*"],
  [
    "and so does the file itself",
    record({ turns: { [partOfFile("data")]: 1 } }, { data: { removed: true } }),
    { ...file("renamed.csv"), documentId: "data" },
    "report*",
  ],
])("%s", (_, receiver, incoming, files) => expect(after(receiver, incoming)).toBe(files));

test("a copy that was written over is a new work, unless it has the same title", () => {
  const titles = ["Tides", "Other"];
  expect(titles.map((title) => isNewWork(record(), [version(title, { isCopy: true })]))).toEqual([false, true]);
});
