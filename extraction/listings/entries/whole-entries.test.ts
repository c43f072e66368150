import { describe, expect, test } from "vitest";
import { DEFAULT_THRESHOLD } from "../../values/model.ts";
import { fieldsOf, read } from "../testing/read.ts";
import { AUTHORS, TITLES } from "../testing/works.ts";

// Every person and work here is made up.
const FILED = ["Quill, Anna", "Marsh, Thomas", "Fenwick, Laura", "Holloway, Peter", "Tanabe, Maria"];

const each = (entry) => TITLES.map((title, at) => entry(title, at)).join("");
const readIndex = (body) => read(`<h1>Technical reports</h1>${body}`, { ontology: "reports" });
const column = ({ records }, name) => records.map((record) => fieldsOf(record)[name]);

describe("an entry stays one record", () => {
  test("when a remark follows the link to its file", async () => {
    const listing = await readIndex(
      `<ul>${each(
        (title, at) => `<li><a href="${at}.ps">${title}</a><br>${AUTHORS[at]} and Simon Kell.<br>HL-TR-10${at},
          May 201${at}. [<a href="${at}.pdf">PDF</a>]<br>This is an early form of the TIDES 202${at} paper.`,
      )}</ul>`,
    );
    expect(column(listing, "Title")).toEqual(TITLES);
    expect(column(listing, "Link")[0]).toBe("https://ads.example/0.pdf");
  });

  test("when its author's name is a link too", async () => {
    const listing = await readIndex(
      each(
        (title, at) =>
          `<p><a href="/~${at}/">${AUTHORS[at]}</a>. <a href="${at}.pdf">${title}</a>. Harbour College (May ${at + 1}, 2018).`,
      ),
    );
    expect(column(listing, "Title")).toEqual(TITLES);
    expect(column(listing, "Author")).toEqual(FILED);
  });

  test("when its BibTeX has a row of its own", async () => {
    const listing = await readIndex(
      `<table>${each(
        (title, at) => `<tr><td><i>${title}</i><td>${AUTHORS[at]}<td><a href="${at}.pdf">pdf</a>
          <tr><td colspan=3><pre>@techreport{key${at},\n  title = {${title}},\n  year = {201${at}}\n}</pre>`,
      )}</table>`,
    );
    expect(column(listing, "Title")).toEqual(TITLES);
  });
});

describe("a number", () => {
  test.each(["std004#", "HL-TN2011-tides#-v2.1"])("may be a word like %s that opens its entry", async (form) => {
    const numberAt = (at) => form.replace("#", at);
    const listing = await readIndex(
      `<ul>${each((title, at) => `<li><a href="${at}.txt">${numberAt(at)}</a> - ${title}`)}</ul>`,
    );
    expect(column(listing, "Number")).toEqual(TITLES.map((_, at) => numberAt(at)));
    expect(column(listing, "Title")).toEqual(TITLES);
  });

  test("may follow a series' name in short", async () => {
    const listing = await readIndex(each((title, at) => `<p>${title}, Res. Rep. 91-${at + 1}, Mar. 1991.`));
    expect(column(listing, "Number")).toEqual(["91-1", "91-2", "91-3", "91-4", "91-5"]);
    expect(column(listing, "Title")).toEqual(TITLES);
  });
});

test.each([" (replaced by a later note)", " https://tides.example/all"])("a title ends before '%s'", async (tail) => {
  const listing = await readIndex(
    `<ul>${each((title, at) => `<li><a href="${at}.pdf">TR-10${at}</a> - ${title}${at === 1 ? tail : ""}`)}</ul>`,
  );
  expect(column(listing, "Title")).toEqual(TITLES);
});

test("a title is without its corner brackets, and the name before it", async () => {
  const works = [
    ["山田 花子", "北の港の潮汐について"],
    ["佐々木 健太郎", "乾いた草原の土壌炭素"],
    ["田中 一郎", "石垣と「地衣類」の研究"],
  ];
  const items = works.map(
    ([name, title], at) => `<li><span class="author">${name}</span>「${title}」<a href="${at}.pdf">PDF</a>`,
  );
  expect(column(await readIndex(`<ul>${items.join("")}</ul>`), "Title")).toEqual(works.map(([, title]) => title));
});

test("co-authors are found after the date", async () => {
  const listing = await readIndex(
    each((title, at) => `<p>${title}, May 201${at} (with A. B. ${FILED[at].split(",")[0]}).`),
  );
  expect(column(listing, "Author")[0]).toBe("Quill, A. B.");
});

test("an e-mail address is no link to the work", async () => {
  const listing = await readIndex(
    each((title, at) => `<p>${AUTHORS[at]} (2018). <a href="${at ? `${at}.pdf` : "quill@mail.example"}">${title}</a>.`),
  );
  expect(column(listing, "Link").slice(0, 2)).toEqual([undefined, "https://ads.example/1.pdf"]);
});

describe("words and a link to a page, with nothing more", () => {
  test("are no record beside entries that are set otherwise", async () => {
    const listing = await readIndex(
      `<div><a href="/"><span>The Harbour College of Tides and Coasts</span></a></div>
       <ul>${each((title, at) => `<li><b><a href="${at}.html">${title}</a></b><br>May 201${at}`)}</ul>`,
    );
    expect(column(listing, "Title")).toEqual(TITLES);
  });

  test("go to review", async () => {
    const { records } = await readIndex(`<ul>${each((title, at) => `<li><a href="/handle/${at}">${title}</a>`)}</ul>`);
    expect(records).toHaveLength(5);
    for (const { extraction } of records) {
      expect(extraction.confidence).toBeLessThan(DEFAULT_THRESHOLD);
      expect(extraction.doubts).toContainEqual({ code: "listing-bare-entry" });
    }
  });
});

test("a paragraph may head an index that has no heading", async () => {
  const list = `<ul>${each((title, at) => `<li>${AUTHORS[at]} (201${at}). ${title}.`)}</ul>`;
  expect((await read(`<p>Theses</p>${list}`)).ontology).toBe("reports");
});

test("one person's working papers are an index, though they read as citations too", async () => {
  const list = each((title, at) => `<li><a href="${at}.html">${title}</a><br>University of Harbourside. May 201${at}.`);
  const page = `<title>Working papers - Anna Quill</title><h1>Anna Quill</h1><h2>Working papers</h2><ul>${list}</ul>`;
  expect((await read(page)).ontology).toBe("reports");
});

test("a year is no record for having the class of a title", async () => {
  const listing = await readIndex(
    each((title, at) => `<ul><p class="title">201${at}</p><li>${AUTHORS[at]} (201${at}). ${title}.</ul>`),
  );
  expect(column(listing, "Title")).toEqual(TITLES);
});

test("a person after a label that few entries have is no author", async () => {
  const roles = ["Examiner", "Second reader", "External referee", "Opponent", "Mentor"];
  const listing = await readIndex(
    each(
      (title, at) =>
        `<div><h3><a href="${at}.pdf">${title}</a></h3>Year: 201${at}<br>${roles[at]}: ${AUTHORS[at]}</div>`,
    ),
  );
  expect(column(listing, "Title")).toEqual(TITLES);
  expect(column(listing, "Author")).toEqual(TITLES.map(() => undefined));
});
