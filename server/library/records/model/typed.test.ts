import { expect, test } from "vitest";
import { difference, undone } from "./difference.ts";
import { statementOf } from "./draft.ts";
import { checkedField } from "./given.ts";
import { withTyped } from "./typed.ts";

const BLANK = { values: {}, verified: [], bulkMarks: {}, files: {}, turns: {}, restriction: null };
const ORCID = "0000-0002-1825-0097";
const typed = (draft, name, ...values) => withTyped(draft, checkedField({ name, values }), "Someone");

test("a body's name stands as typed, and a person's is inverted whatever its words", () => {
  const names = [
    { text: "Acme Hydro", agent: { kind: "body" } },
    { text: "Frank Press", agent: { kind: "person" } },
  ];
  expect(statementOf(typed(BLANK, "creator", ...names).values).values.creator).toEqual(["Acme Hydro", "Press, Frank"]);
});

test("qualifiers stay through an edit of the text alone, and do not pass to another person", () => {
  const agent = { kind: "person", orcid: ORCID };
  const first = typed(BLANK, "creator", { text: "Quill, A.", role: "editor", agent });
  const after = (...texts) =>
    statementOf(typed(first, "creator", ...texts.map((text) => ({ text }))).values).qualifiers;
  expect(after("Marsh, Tom", "Quill, A.")).toEqual({ creator: [{}, { role: "editor", agent }] });
  expect(after("Quill, Ada")).toEqual({ creator: [{ role: "editor", agent }] });
  expect(after("Marsh, Tom")).toBeUndefined();
  expect(after("Quill, A.", "Quill, Alan")).toEqual({ creator: [{ role: "editor", agent }, {}] });
  expect(typed(first, "creator", { text: "Quill, A.", role: "" }).values.creator[0].role).toBeUndefined();
});

test("a value that is given complete has no qualifier from before, and a stored name can become a person's", () => {
  const first = typed(BLANK, "creator", { text: "Frank Press", role: "editor", agent: { kind: "body" } });
  const after = (value) => statementOf(typed(first, "creator", value).values);
  expect(after({ text: "Frank Press", complete: true })).toEqual({ values: { creator: ["Frank Press"] } });
  expect(after({ text: "Frank Press", agent: { kind: "person" } }).values.creator).toEqual(["Press, Frank"]);
});

test("a change of a qualifier alone is in history, and can be undone", () => {
  const before = typed(BLANK, "title", { text: "Les marées" });
  const after = typed(before, "title", { text: "Les marées", language: "French" });
  expect(after.values.title[0].language).toBe("fr");
  expect(undone(after, difference(before, after)).values).toEqual(before.values);
});

test("choices are stored by their codes", () => {
  const stored = (name, text) => typed(BLANK, name, { text }).values[name][0].text;
  expect(stored("language", "French")).toBe("fr");
  expect(stored("type", "PhD Thesis")).toBe("doctoral thesis");
  expect(stored("type", "Newsletter")).toBe("Newsletter");
  expect(stored("licence", "CC BY 4.0")).toBe("CC-BY-4.0");
});

test.each([
  ["creator", { text: "Quill, Ada", agent: { kind: "person", orcid: "0000-0002-1825-0098" } }, /not an ORCID/],
  ["creator", { text: "Acme", agent: { kind: "body", orcid: ORCID } }, /only a person/],
  ["creator", { text: "Quill, Ada", role: "cook" }, /no role "cook"/],
  ["title", { text: "Tides", role: "editor" }, /cannot have a role/],
  ["title", { text: "Tides", language: "Elvish" }, /ISO 639/],
  ["identifier", { text: "978-0-306-40615-8", scheme: "isbn" }, /no ISBN/],
  ["licence", { text: "Free" }, /belong in the rights/],
])("a wrong value of %s is refused with its cause", (name, value, message) => {
  expect(() => typed(BLANK, name, value)).toThrow(message);
});

test("an id follows another spelling of a name, and never a name that is only like it", () => {
  const after = (field, value, text) => typed(typed(BLANK, field, value), field, { text }).values[field][0].agent;
  const ada = { text: "Quill, Ada", agent: { kind: "person", orcid: "0000-0002-1825-0097" } };
  expect(["Ada B. Quill", "Quill, A."].map((text) => after("creator", ada, text))).toEqual([ada.agent, ada.agent]);
  expect(after("creator", ada, "Quill, Alan")).toEqual({ kind: "person" });
  const school = { text: "Made-up University of Northern Arden", agent: { kind: "body", ror: "05dxps055" } };
  expect(after("institution", school, "Made-up University of Southern Arden")).toEqual({ kind: "body" });
});

test("a value that is reworded keeps its role or its language", () => {
  const after = (field, value, text) => typed(typed(BLANK, field, value), field, { text }).values[field][0];
  expect(
    after("contributor", { text: "Acme Hydro", role: "sponsor", agent: { kind: "body" } }, "Acme Hydro Ltd"),
  ).toMatchObject({ text: "Acme Hydro Ltd", role: "sponsor" });
  const french = { text: "Les marées du nord", language: "fr" };
  expect(
    ["Les grandes marées du sud", "Northern Tides"].map((text) => after("alternative", french, text).language),
  ).toEqual(["fr", undefined]);
});
