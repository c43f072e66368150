import { describe, expect, test } from "vitest";
import { DEFAULT_THRESHOLD } from "../../values/model.ts";
import { fieldsOf, read } from "../testing/read.ts";
import { AUTHORS, TITLES } from "../testing/works.ts";

// Every person and work here is made up.

const readIndex = (body, title = "Working papers") =>
  read(`<title>${title}</title><h1>Working papers</h1>${body}`, { ontology: "reports" });
const itemsBy = (authors) =>
  authors.map((author, at) => `<li>${author} (201${at}). <em>${TITLES[at]}</em>. <a href="${at}.pdf">PDF</a>`).join("");
const authorsOf = ({ records }) => records.map((record) => fieldsOf(record).Author);
const doubtsOf = ({ extraction }) => extraction.doubts.map(({ code }) => code);
const isAccepted = ({ extraction }) => extraction.confidence >= DEFAULT_THRESHOLD;

describe("what has the records' markup", () => {
  test("is a record if it has an entry's parts, and is otherwise shown as discarded", async () => {
    const { records, discarded } = await readIndex(
      `<ul>${itemsBy(AUTHORS)}</ul><h2>Older</h2><ul><li>Simon Kell (2002). <em>TideNet Localisation</em>.</ul>
       <ul><li><a href="staff.html">Staff and visitors</a></ul>`,
    );
    expect(records.slice(5).map(fieldsOf)).toEqual([
      { Title: "TideNet Localisation", Author: "Kell, Simon", Date: "2002" },
    ]);
    expect(discarded.map(({ text }) => text)).toEqual(["Staff and visitors"]);
  });

  test("is a record where a list's first term lacks its tag", async () => {
    const entry = (at) => `${AUTHORS[at]} (201${at})<dd><a href="${at}.pdf">${TITLES[at]}</a> Doctoral thesis.`;
    const { records } = await readIndex(
      `<dl><dt>${entry(0)}<dt>${entry(1)}<dt>${entry(2)}</dl><dl>${entry(3)}<dt>${entry(4)}</dl>`,
    );
    expect(records.map((record) => fieldsOf(record).Title)).toEqual(TITLES);
  });

  test("is shown as discarded in any domain, and an admin may keep it", async () => {
    const ads = [1, 2, 3, 4].map((at) => `<li>199${at} Honda Accord, $${at}500. 555-010${at}`);
    const page = `<ul>${ads.join("")}<li>Old van, make an offer</ul>`;
    const { discarded } = await read(page, { ontology: "car-ads" });
    expect(discarded.map(({ text }) => text)).toEqual(["Old van, make an offer"]);
    const decisions = [{ text: discarded[0].text, keep: true }];
    expect((await read(page, { ontology: "car-ads", decisions })).records).toHaveLength(5);
  });
});

test("a plain table of theses by people of one name fits, and its heading is no record", async () => {
  const rows = ["Quill", "Marsh", "Fenwick", "Peter Holloway", "Maria Tanabe"].map(
    (author, at) =>
      `<tr><td>${TITLES[at]}${at === 0 ? ":<br>A survey" : ""}<td>${author}<td><a href="${at}.html">HTML</a><td>201${at}-02-10`,
  );
  const { ontology, records } = await read(
    `<h1>Harbourside Theses</h1><table><tr><th>Title<th>Author<th>Files<th>Date${rows.join("")}</table>`,
  );
  expect(ontology).toBe("reports");
  expect(records.map((record) => fieldsOf(record).Title)).toEqual([`${TITLES[0]}: A survey`, ...TITLES.slice(1)]);
});

describe("a name that may part in two ways", () => {
  const listOf = (...authors) => readIndex(`<ul>${itemsBy(authors)}</ul>`);

  test.each(["Zhao Meilin", "Pablo Andrés Urrutia Gómez"])("goes to review as '%s'", async (name) => {
    const { records } = await listOf(name, "Meilin Zhao", "Laura Jane Fenwick", "Pablo García Urrutia");
    expect(records.map(isAccepted)).toEqual([false, true, true, true]);
    expect(records[0].extraction.doubts).toEqual([{ code: "listing-name-parting", text: name }]);
  });

  test("follows the type in which the page sets family names", async () => {
    const listing = await listOf(
      "<b>Zhao</b> Meilin",
      "Pablo <b>Urrutia Gómez</b>",
      "Anna <b>Quill</b>",
      "Thomas <b>Marsh</b>",
      "Laura <b>Fenwick</b>",
    );
    expect(authorsOf(listing).slice(0, 2)).toEqual(["Zhao, Meilin", "Urrutia Gómez, Pablo"]);
    expect(listing.records.every(isAccepted)).toBe(true);
  });

  test("follows the same name where the page prints it with a comma", async () => {
    const listing = await listOf("Zhao Meilin", "Zhao, Meilin", "Anna Quill", "Thomas Marsh");
    expect(authorsOf(listing).slice(0, 2)).toEqual(["Zhao, Meilin", "Zhao, Meilin"]);
  });
});

describe("a list that names only co-authors", () => {
  const notes = ["(with Thomas Marsh and Laura Fenwick)", "(with Peter Holloway)", "(joint with Maria Tanabe)", ""];
  const list = `<ul>${notes.map((note, at) => `<li><a href="${at}.pdf">${TITLES[at]}</a> ${note}, May 201${at}`).join("")}</ul>`;

  test("gives each work the page's owner first", async () => {
    expect(authorsOf(await readIndex(list, "Working papers – Anna Quill"))).toEqual([
      "Quill, Anna; Marsh, Thomas; Fenwick, Laura",
      "Quill, Anna; Holloway, Peter",
      "Quill, Anna; Tanabe, Maria",
      "Quill, Anna",
    ]);
  });

  test("goes to review if the page has no owner", async () => {
    const joint = (await readIndex(list)).records.slice(0, 3);
    expect(joint.map(doubtsOf)).toEqual(joint.map(() => ["listing-only-coauthors"]));
    expect(joint.some(isAccepted)).toBe(false);
  });

  test("is not a list of other people's work on somebody's page", async () => {
    const listing = await readIndex(`<ul>${itemsBy(AUTHORS.slice(1))}</ul>`, "Working papers – Anna Quill");
    expect(authorsOf(listing).join()).not.toContain("Quill");
  });
});
