import { expect, test } from "vitest";
import { statedValue } from "../../../../../extraction/values/model.ts";
import { withEntryFiles } from "./entry-files.ts";
import { fillingGaps } from "./gaps.ts";

const MEMBERS = { access: "members" };
const entry = { name: "a.pdf", mediaType: "application/pdf" };
const file = { location: "a.pdf", documentId: "a", entry };
const holding = (more = {}, turns = {}) => ({
  files: { main: "a", entries: { a: { ...entry, added: 1, ...more } } },
  turns,
});
const after = (draft, files, earlier = [file]) =>
  withEntryFiles(draft, { files, main: files[0].documentId, earlier, imported: [], turn: 2 });

test("an export that says nothing of access opens nothing", () => {
  expect(after(holding({ closed: MEMBERS }), [file]).entries.a.closed).toEqual(MEMBERS);
  expect(
    after(holding({ closed: MEMBERS }), [{ ...file, access: { access: "open" } }]).entries.a.closed,
  ).toBeUndefined();
});

test("a stamp and an embargo that cannot be read close a file, and one that has ended does not", () => {
  const closureOf = (more) => after({ files: {}, turns: {} }, [{ ...file, ...more }], []).entries.a.closed;
  expect(closureOf({ access: { access: "open" }, entry: { ...entry, restriction: "SECRET" } })).toEqual(MEMBERS);
  expect(closureOf({ access: { access: "embargoed", until: "2999-13" } })).toEqual(MEMBERS);
  expect(closureOf({ access: { access: "embargoed", until: "2001-01-01" } })).toBeUndefined();
});

test("what a person decided on a file stays, unless the catalogue has closed it since", () => {
  const [opened, closing] = [
    holding({ label: "Mine" }, { "files a": 5 }),
    { ...file, label: "Theirs", access: MEMBERS },
  ];
  expect(after(opened, [closing], [closing])).toEqual(opened.files);
  expect(after(opened, [closing]).entries.a).toMatchObject({ label: "Mine", closed: MEMBERS });
  const removed = holding({ removed: true }, { "files a": 5 });
  expect(after(removed, [file])).toEqual(removed.files);
});

test("new bytes under an old name replace the old ones, and are as closed", () => {
  expect(after(holding({ closed: MEMBERS }), [{ ...file, documentId: "b" }])).toMatchObject({
    main: "b",
    entries: { a: { removed: true }, b: { closed: MEMBERS, added: 2 } },
  });
});

test("a file fills only the gaps that the reader is sure of, and none while it is closed", () => {
  const values = { date: [statedValue("1996", "")], publisher: [{ ...statedValue("Press", ""), confidence: 0.6 }] };
  const sources = [
    { kind: "CATALOGUE", extraction: { confidence: 1, values: {} } },
    { kind: "FILE", documentId: "a", extraction: { values } },
  ];
  const filled = (draft) => Object.keys(fillingGaps(draft, sources, 0.9)[1].extraction.values);
  expect([filled(holding()), filled(holding({ closed: MEMBERS }))]).toEqual([["date"], []]);
});

test.each([
  ["Weirs of the north", "Brindle, Tam", undefined],
  ["Weirs of the north", "de Quill, A.", "2004"],
  ["Storm surges: a survey", "Brindle, Tam", "2004"],
])("to an entry for Quill's 'Storm surges', the file of %j by %j gives the date %j", (title, creator, date) => {
  const stated = (text) => [statedValue(text, "catalogue")];
  const read = { title: stated(title), creator: stated(creator), date: stated("2004") };
  const values = { title: stated("Storm surges"), creator: stated("Quill, Ada") };
  const sources = [
    { kind: "CATALOGUE", extraction: { confidence: 1, values } },
    { kind: "FILE", documentId: "a", extraction: { values: read } },
  ];
  expect(fillingGaps(holding(), sources, 0.9)[1].extraction.values.date?.[0].text).toBe(date);
});
