import { expect, test } from "vitest";
import { fieldInput, linesIn, partsIn, textIn, withFilled, withLine, withText } from "./entry";
import { wholeOf, withKind, withKnownName, withWhole } from "./names";

// All of these people and bodies are made up.
const CREATOR = { name: "creator", type: "NAME", repeatable: true, qualifiers: ["agent", "role"] };
const TITLE = { name: "title", type: "TEXT", repeatable: false, qualifiers: ["language"] };
const ABSTRACTS = { name: "otherAbstract", type: "PROSE", repeatable: true, qualifiers: ["language"] };
const ORCID = "0000-0002-1825-0097";
const BOX = { x: 0.1, y: 0.1, width: 0.5, height: 0.1 };

const holding = (field, ...stored) => ({ field, stored, typed: undefined });
/** The entry after some changes, each of which is given the entry as it then is. */
const after = (entry, ...changes) => changes.reduce((now, change) => ({ ...now, typed: change(now) }), entry);
const typing = (text) => (entry) => withText(entry, text);
const pointing =
  (printed, ...texts) =>
  (entry) =>
    withFilled(
      entry,
      texts.map((text) => ({ text, printed, page: 1, box: BOX })),
      { at: 0, adds: false },
    );
const asBody = (entry) => withKind(entry, linesIn(entry)[0], "BODY");
const orcids = (entry) => fieldInput(entry).values.map(({ agent }) => agent?.orcid);
const ada = holding(
  CREATOR,
  { text: "Featherstone, Ada", agent: { kind: "PERSON", orcid: ORCID } },
  { text: "Marsh, Ivo" },
);

test.each([
  ["Marsh, Ivo\n\nFeatherstone, Ada", [undefined, ORCID]],
  ["Ada B. Featherstone", [ORCID]],
  ["Fetherstone, A.", [ORCID]],
  ["Featherstone, Ida", [undefined]],
  ["Featherstone, Alan", [undefined]],
  ["F. Featherstone", [undefined]],
  ["Featherstone, A.\nFeatherstone, Ada", [undefined, ORCID]],
])("an id follows its bearer, and nobody else, into %j", (text, expected) => {
  expect(orcids(after(ada, typing(text)))).toEqual(expected);
});

test("a name that is cut keeps its id until it is pasted, whatever is said of others meanwhile", () => {
  const editor = (entry) => withLine(entry, 0, { role: "editor" });
  const moved = after(ada, typing("Marsh, Ivo"), editor, typing("Marsh, Ivo\nFeatherstone, Ada"));
  expect(fieldInput(moved).values).toMatchObject([{ role: "editor" }, { role: undefined, agent: { orcid: ORCID } }]);
});

test("one name may stand twice, with two roles", () => {
  const twice = after(ada, typing("Marsh, Ivo\nMarsh, Ivo"), (entry) => withLine(entry, 1, { role: "translator" }));
  expect(linesIn(twice).map(({ role }) => role)).toEqual([undefined, "translator"]);
});

test("a corrected title keeps its language, and another title does not", () => {
  const title = holding(TITLE, { text: "Les marées du nord", language: "fr" });
  const languageOf = (text) => linesIn(after(title, typing(text)))[0].language;
  expect([languageOf("Les marees du Nord: une étude"), languageOf("Northern tides")]).toEqual(["fr", undefined]);
});

test("a body gets back the order in which it was printed, and keeps its place on the page", () => {
  expect(fieldInput(after(ada, pointing("by ACME HYDRO", "Hydro, Acme"), asBody)).values).toMatchObject([
    { text: "Acme Hydro", agent: { kind: "BODY" }, box: BOX },
  ]);
  const printedSo = holding(CREATOR, { text: "Acme, Hydro", printed: "Acme, Hydro" });
  expect(textIn(after(printedSo, asBody))).toBe("Acme, Hydro");
});

test("words that were taken for two people can be one body", () => {
  const parted = after(ada, pointing("Acme Power\nand Light", "Power, Acme", "Light"));
  const line = linesIn(parted)[1];
  expect(fieldInput(after(parted, (entry) => withWhole(entry, line, wholeOf(entry, line)))).values).toMatchObject([
    { text: "Acme Power and Light", agent: { kind: "BODY" }, box: BOX },
  ]);
});

test("a name that is picked brings its own id, and takes none from the name that stood there", () => {
  const pick = (known) => (entry) => withKnownName(entry, 0, known);
  expect(orcids(after(ada, typing("Feather"), pick({ text: "Featherstone, Alan" })))).toEqual([undefined]);
  const known = { text: "Quill, Nell", agent: { kind: "PERSON", orcid: "0000-0001-5109-3700" } };
  expect(orcids(after(ada, typing("Qu"), pick(known)))).toEqual([known.agent.orcid]);
});

test("only a name that is new to the field gets the usual role", () => {
  const added = after(ada, (entry) => ({ ...withText(entry, "Marsh, I.\nVane, Osric"), role: "advisor" }));
  expect(linesIn(added).map(({ role }) => role)).toEqual([undefined, "advisor"]);
});

test("prose that repeats keeps its paragraphs, and pointing fills one of its boxes", () => {
  const abstracts = holding(ABSTRACTS, { text: "Un.\n\nDeux." }, { text: "Eins." });
  const filled = after(abstracts, (entry) => withFilled(entry, [{ text: "Zwei." }], { at: 1, adds: true }));
  expect(partsIn(filled)).toEqual(["Un.\n\nDeux.", "Eins. Zwei."]);
});
