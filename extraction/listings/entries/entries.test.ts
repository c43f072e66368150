import { describe, expect, test } from "vitest";
import { shippedOntologies } from "../../ontologies/shipped.ts";
import { madeUpIndexes, pageAround } from "../../training/listings/made-up-indexes.ts";
import { isRight } from "../../training/listings/trials.ts";
import { readPageWith } from "../choose.ts";
import { readPage } from "../page/page.ts";
import { fieldsOf, read } from "../testing/read.ts";

// Every person and work here is made up.
const REPORTS = shippedOntologies().find(({ name }) => name === "reports");

test.each(madeUpIndexes().filter(({ name }) => !name.includes(", headed")))("an index as $name is read", (labelled) => {
  const { records } = readPageWith(readPage(labelled.page), REPORTS);
  expect(records.map(({ values }) => isRight(values, labelled))).toEqual(labelled.records.map(() => true));
});

describe("an index of theses", () => {
  const page = pageAround(
    "Doctoral Theses",
    `<table><tr><th>Year<th>Student<th>Title<th>Advisor
      <tr><td rowspan=2>2019<td>Birnbaum, Kenneth D.<td><a href="a.pdf">Tides since 1950</a><td>Ada Quill
      <tr><td>Raman, Priya<td><a href="b/">Sparse Grids</a> <a href="b-slides.pdf">slides</a><td>Ada Quill
      <tr><td>2018<td>Zhou, Wei<td>Soil Carbon in U.S. Grasslands<td>Tom Marsh</table>`,
  );

  test("is chosen unaided, and fills the record", async () => {
    const { ontology, records } = await read(page);
    expect(ontology).toBe("reports");
    expect(records.map(fieldsOf)).toEqual([
      {
        Title: "Tides since 1950",
        Author: "Birnbaum, Kenneth D.",
        Date: "2019",
        Link: "https://ads.example/a.pdf",
        Advisor: "Quill, Ada",
      },
      {
        Title: "Sparse Grids",
        Author: "Raman, Priya",
        Date: "2019",
        Link: "https://ads.example/b/",
        Advisor: "Quill, Ada",
      },
      { Title: "Soil Carbon in U.S. Grasslands", Author: "Zhou, Wei", Date: "2018", Advisor: "Marsh, Tom" },
    ]);
    expect(records[0].extraction.values).toMatchObject({
      creator: [{ text: "Birnbaum, Kenneth D." }],
      date: [{ text: "2019" }],
    });
  });
});

test.each([
  ["Ada Quill, Tom Marsh,", "SWAN: A Model of Tides in the North", "", "Quill, Ada; Marsh, Tom"],
  ["P. Marsh and Alan C.H. Quill", "A bound on the tides of the north", "", "Marsh, P.; Quill, Alan C. H."],
  ["", "Tides of the North", ', <a href="v">Video</a>, Thomas Marsh, NOAA', "Marsh, Thomas"],
  ["", "Tides of the North", ", Anna Quill &amp; Thomas Marsh, TideCO", "Quill, Anna; Marsh, Thomas"],
])("the authors in '%s %s%s' take no word from their neighbours", async (before, title, after, authors) => {
  const entries = ["Sparse Grids for Coasts", "Soil Carbon in Grasslands", "Copper Roofs in Winter"].map((other) =>
    before ? ["Priya Raman and Wei Zhou,", other, ""] : ["", other, ", Priya Raman"],
  );
  const items = [[before, title, after], ...entries].map(
    ([lead, words, rest], at) => `<li>${lead} <a href="${at}.pdf">${words}</a>${rest}, May 200${at}.`,
  );
  const { records } = await read(pageAround("Reports", `<ul>${items.join("")}</ul>`), { ontology: "reports" });
  expect(fieldsOf(records[0])).toMatchObject({ Title: title, Author: authors });
});

test("a long list is chosen by its first records, and read to its end", async () => {
  const ads = Array.from({ length: 350 }, (_, at) => `<li>1998 Honda Accord, $${1000 + at}. 555-0101`);
  expect((await read(`<ul>${ads.join("")}</ul>`)).records).toHaveLength(350);
});

test("a middle initial does not end a name", async () => {
  const entries = ["Kenneth D. Birnbaum (2015)", "Rajesh K. Tanabe; Ada Quill (2016)", "Marsh T. (2017)"].map(
    (lead) => `<li>${lead}. Tides of the northern harbours. Journal of Coasts, 12(3).`,
  );
  const { records } = await read(`<ul>${entries.join("")}</ul>`, { ontology: "publications" });
  expect(records.map((record) => fieldsOf(record).Author)).toEqual([
    "Birnbaum, Kenneth D.",
    "Tanabe, Rajesh K.; Quill, Ada",
    "Marsh, T.",
  ]);
});

describe("a list of something else", () => {
  const titles = [
    "Salt Marsh Birds",
    "Copper Roofs",
    "Winter Gardens",
    "Harbour Lights",
    "Old Mill Ponds",
    "Stone Walls",
  ];
  const list = (heading, entry) =>
    pageAround(heading, titles.map((title, at) => `<div>${entry(title, at)}</div>`).join(""));
  const talks = list(
    "Evening Lectures",
    (title, at) => `<h3>${title}</h3><p>Speaker: Ada Quill<p>${at + 11} March 2025, 19:00`,
  );
  const books = list(
    "Used Books",
    (title, at) => `<i>${title}</i><br>Our Price<br>$${at + 4}.00<br>Added ${at + 2} May 2004`,
  );

  test.each([talks, books])("fits no ontology", async (page) => {
    expect(await read(page)).toMatchObject({ ontology: null, records: [], notice: "The page fits no ontology." });
  });

  test.each([talks, books])("is not trusted when it is forced into one", async (page) => {
    const { records } = await read(page, { ontology: "obituaries" });
    expect(records.filter(({ extraction }) => extraction.confidence > 0.5)).toEqual([]);
  });
});
