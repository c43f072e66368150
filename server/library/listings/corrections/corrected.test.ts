import { expect, test } from "vitest";
import { compileOntology } from "../../../../extraction/ontologies/language/compile.ts";
import { statedValue } from "../../../../extraction/values/model.ts";
import { allTexts, type Draft } from "../../records/model/draft.ts";
import { operated, withTexts } from "../../records/model/operate.ts";
import { withFieldsResolved } from "../../records/model/resolve.ts";
import { corrected } from "./corrected.ts";
import { madeOf } from "./shape.ts";
import { checkedForm } from "./typed-text.ts";

const FIELDS = `Thing [-> object];
  Thing [0:1:1] has Title [1:*]; Thing [0:1:*] has Author [1:*]; Thing [0:1:1] has Year [1:*];
  Thing [0:1:1] has Make [1:*]; Thing [0:1:1] has Price [1:*]; Thing [0:1:1] has Size [1:*];
  Thing [0:1:1] has Phone [1:*]; Thing [0:1:1] has Link [1:*]; Thing [0:1:1] has Sold [1:*];
  Author matches type name; end; Year matches type number; range 1500 to 2100; end; Price matches type money; end;
  Size matches type number; unit "cm"; end; Phone matches type phone; end; Link matches type link; end; Sold matches type date; end;`;
const shapeWith = (forms) => compileOntology({ name: "things", source: `${FIELDS} dublin-core ${forms} end;` });
const paper = shapeWith('title "{Title}"; creator "{Author}"; date "{Year}";');
const car = shapeWith('title "{Year} {Make}", "{Make}"; subject "{Make}";');

const PAPER = {
  Title: ["Tids"],
  title: ["Tids"],
  Author: ["Quil, Ada"],
  creator: ["Quil, Ada"],
  Year: ["1998"],
  date: ["1998"],
};
const CAR = { Year: ["1998"], Make: ["Hnda"], title: ["1998 Hnda"], subject: ["Hnda"] };

const valuesFrom = (texts) =>
  Object.fromEntries(Object.entries(texts).map(([name, all]) => [name, all.map((text) => statedValue(text, "read"))]));
const draftFrom = (texts, verified = []): Draft => ({
  values: valuesFrom(texts),
  verified,
  bulkMarks: {},
  turns: {},
  closedSources: [],
  files: {},
});
const typed = (draft, shape, fields) =>
  corrected(
    draft,
    Object.entries(fields).reduce((result, [name, texts]) => withTexts(result, name, texts, "Ada"), draft),
    shape,
  );
function readAgain(draft, shape, texts) {
  const source = { id: "1", kind: "LISTING", shape, extraction: { values: valuesFrom(texts), confidence: 1 } };
  return withFieldsResolved(draft, Object.keys(texts), { sources: [source], collection: { defaults: {} } });
}

test.each([
  ["Price", "$23,500", "23500"],
  ["Price", "23.500,50 €", "23500.5"],
  ["Price", "USD 55k", "55000"],
  ["Price", "1.250", "1250"],
  ["Size", "1.250", "1.25"],
  ["Size", "0.125", "0.125"],
  ["Size", "1,200 cm", "1200"],
  ["Author", "Ada Quill", "Quill, Ada"],
  ["Phone", "(801) 555 0101", "801-555-0101"],
  ["Sold", "14 March 1996", "1996-03-14"],
  ["Link", "https://example.org/a.pdf", "https://example.org/a.pdf"],
])("%s takes %s as %s", (name, text, stored) => {
  expect(
    checkedForm(
      car.fields.find((field) => field.name === name),
      text,
    ),
  ).toBe(stored);
});

test.each([
  ["Price", ["cheap"], /“Price” takes an amount of money.*"cheap" is not that/],
  ["Price", ["12-15"], /amount/],
  ["Price", ["-5"], /amount/],
  ["Price", ["0,125"], /amount/],
  ["Price", ["1", "2"], /at most one value/],
  ["Size", ["12 in"], /a number of cm/],
  ["Year", ["98"], /from 1500 to 2100/],
  ["Phone", ["call 801 555 0101"], /telephone/],
  ["Sold", ["1996-02-30"], /a date/],
  ["Link", ["javascript:void(0)"], /web address/],
])("%s refuses %j", (name, texts, reason) => {
  expect(() => typed(draftFrom(CAR), car, { [name]: texts })).toThrow(reason);
});

test("a field and its twin follow each other, and both outlast a new reading", () => {
  const right = { Title: ["Tides"], title: ["Tides"], Author: ["Quill, Ada"], creator: ["Quill, Ada"], Year: ["1999"] };
  const byField = typed(draftFrom(PAPER), paper, { Title: ["Tides"], Author: ["Ada Quill"], Year: ["1999"] });
  const byElement = typed(draftFrom(PAPER), paper, { title: ["Tides"], creator: ["Ada Quill"], date: ["March 1999"] });
  expect(allTexts(readAgain(byField, paper, PAPER).values)).toEqual({ ...right, date: ["1999"] });
  expect(allTexts(readAgain(byElement, paper, PAPER).values)).toEqual({ ...right, date: ["1999-03"] });
});

test("a name that is replaced in bulk is so in both, beside one that a later reading adds", () => {
  const before = draftFrom(PAPER);
  const after = corrected(
    before,
    operated(before, { kind: "replace", field: "Author", find: "Quil", with: "Quill" }, "Ada"),
    paper,
  );
  const names = ["Quil, Ada", "Marsh, Tom"];
  expect(allTexts(readAgain(after, paper, { ...PAPER, Author: names, creator: names }).values)).toMatchObject({
    Author: ["Quill, Ada", "Marsh, Tom"],
    creator: ["Quill, Ada", "Marsh, Tom"],
  });
});

test("a title of several fields takes the corrected one, and goes on following the others", () => {
  const after = typed(draftFrom(CAR), car, { Make: ["Honda"] });
  expect(allTexts(after.values)).toMatchObject({ title: ["1998 Honda"], subject: ["Honda"] });
  const later = readAgain(after, car, { ...CAR, Year: ["1997"], title: ["1997 Hnda"] });
  expect(allTexts(later.values)).toMatchObject({ title: ["1997 Honda"], subject: ["Honda"] });
});

test("a confirmed title follows too, but not one of a person's own wording, nor their own subjects", () => {
  const confirmed = draftFrom(CAR, Object.keys(CAR));
  expect(allTexts(typed(confirmed, car, { Make: ["Honda"] }).values).title).toEqual(["1998 Honda"]);
  const own = typed(confirmed, car, { title: ["A fine old car"], subject: ["Hnda", "Vintage"] });
  expect(allTexts(typed(own, car, { Make: ["Honda"] }).values)).toEqual({
    Year: ["1998"],
    Make: ["Honda"],
    title: ["A fine old car"],
    subject: ["Honda", "Vintage"],
  });
});

test("what an earlier release took as a correction reaches the record with its next reading, unless it is no such value", () => {
  const stored = draftFrom({ ...PAPER, Title: ["Tides"], Year: ["soon"] }, ["Title", "Year"]);
  expect(allTexts(readAgain(stored, paper, PAPER).values)).toMatchObject({ title: ["Tides"], date: ["1998"] });
});

test("a path of a saved page is no part of Dublin Core", () => {
  const [identifier] = shapeWith('title "{Title}"; identifier "{Link}";').dublinCore.slice(-1);
  const Link = [
    { ...statedValue("papers/1.pdf", "read"), origin: { rule: "read", isLocalLink: true } },
    statedValue("https://papers.example/1.pdf", "read"),
  ];
  expect(madeOf(identifier, { Link })).toEqual([Link[1]]);
});
