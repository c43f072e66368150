import iconv from "iconv-lite";
import { describe, expect, test } from "vitest";
import { shippedOntologies } from "../ontologies/shipped.ts";
import { MAX_PAGE_BYTES } from "./page/saved-page.ts";
import { readListing } from "./read-listing.ts";
import { fieldsOf, read } from "./testing/read.ts";

// Every person, firm and offer here is made up.
const list = (title, items) =>
  `<title>${title}</title><nav><a href="/">Home</a></nav><h1>${title}</h1><ul>${items.map((item) => `<li>${item}</li>`).join("")}</ul>`;

describe("a page is read with the ontology that fits it", () => {
  test.each([
    [
      "APA",
      "Quill, A., &amp; Marsh, B. T. (1998). Tides of the northern harbours. <i>Journal of Coasts</i>, 12(3), 45-67.",
    ],
    [
      "IEEE",
      "A. Quill and B. T. Marsh, “Tides of the northern harbours,” in <i>Journal of Coasts</i>, vol. 12, pp. 45–67, 1998.",
    ],
    ["Vancouver", "Quill A, Marsh BT. Tides of the northern harbours. Journal of Coasts. 1998 Mar;12(3):45-67."],
    ["Harvard", "Quill, A. and Marsh, B.T., 1998. Tides of the northern harbours. Journal of Coasts, 12(3), pp.45-67."],
    [
      "lines",
      "<b>Tides of the northern harbours</b><br>A. Quill, B. T. Marsh<br><i>Journal of Coasts</i>, 1998 [<a href='t.bib'>bib</a>]",
    ],
    [
      "cards",
      "<div class='title'>Tides of the northern harbours</div><div class='author'>A. Quill, and B. T. Marsh</div><div class='periodical'><em>Journal of Coasts</em>, 1998</div>",
    ],
  ])("publications in the %s style", async (_, entry) => {
    const { ontology, records } = await read(
      list("Publications", [entry, entry.replace("Tides", "Winds"), entry.replace("Tides", "Silting")]),
    );
    expect(ontology).toBe("publications");
    expect(records).toHaveLength(3);
    expect(fieldsOf(records[0])).toEqual({
      Title: "Tides of the northern harbours",
      Author: "Quill, A.; Marsh, B. T.",
      Year: "1998",
      Venue: "Journal of Coasts",
    });
  });

  test("job cards, where a title without a known word is told by its position", async () => {
    const card = (title, company, place, pay) =>
      `<h3><a href="/${title}">${title}</a></h3><span>${company}</span><p>${place}</p><p>${pay}</p><a>Apply</a>`;
    const { ontology, records } = await read(
      list("Jobs", [
        card("Staff Accountant", "Norhaven Mills", "Dayton, OH", "$52,000 - $60,000 a year"),
        card("Night Nurse", "Quill &amp; Marsh", "Remote", "$41 an hour"),
        card("Welder", "Tarnwick Boats", "Leeds, England", "£28-31k"),
        card("Cheesemonger", "Ostrel Dairy", "Madison, WI", "$19.50 an hour"),
      ]),
    );
    expect(ontology).toBe("job-ads");
    expect(records.map(fieldsOf)).toEqual([
      { JobTitle: "Staff Accountant", Company: "Norhaven Mills", Location: "Dayton, OH", Salary: "52000" },
      { JobTitle: "Night Nurse", Company: "Quill & Marsh", Location: "Remote", Salary: "41" },
      { JobTitle: "Welder", Company: "Tarnwick Boats", Location: "Leeds, England", Salary: "28000" },
      { JobTitle: "Cheesemonger", Company: "Ostrel Dairy", Location: "Madison, WI", Salary: "19.5" },
    ]);
  });

  test("a table of homes, whose bare numbers get their meaning from the column headings", async () => {
    const rows = [
      ["12 Mill Lane", "190000", "3", "1.5", "1,450"],
      ["4 Quay Road", "255000", "4", "2", "1,900"],
      ["88 Tarn Street", "99000", "1", "1", "620"],
    ];
    const html = `<title>Homes for sale</title><table><tr><th>Address<th>Price<th>Beds<th>Baths<th>Sq ft${rows.map((row) => `<tr><td>${row.join("<td>")}`).join("")}</table>`;
    const { ontology, records } = await read(html);
    expect(ontology).toBe("real-estate");
    expect(fieldsOf(records[0])).toEqual({
      Price: "190000",
      Bedrooms: "3",
      Bathrooms: "1.5",
      Area: "1450",
      Address: "12 Mill Lane",
    });
  });

  test("obituaries in prose, with the funeral's date and place grouped", async () => {
    const notice = (name) =>
      `${name}, 84, of Norhaven, passed away March 4, 2021. She was born June 9, 1936, and is survived by Tom Marsh. The funeral will be held March 9, 2021 at Grace Chapel.`;
    const { ontology, records } = await read(
      list("Obituaries", ["Ada Quill", "Berit K. Ostrel", "Cora Tarnwick"].map(notice)),
    );
    expect(ontology).toBe("obituaries");
    expect(fieldsOf(records[1])).toMatchObject({
      DeceasedName: "Ostrel, Berit K.",
      Age: "84",
      BirthDate: "1936-06-09",
      DeathDate: "2021-03-04",
    });
    expect(records[1].groups).toEqual({ Funeral: { FuneralDate: ["2021-03-09"], FuneralPlace: ["Grace Chapel"] } });
  });

  test("a shop fits none", async () => {
    const listing = await read(
      list("Kettles", ["Steel kettle, 1.7 litres $24.99", "Glass kettle with a light $39.00", "Travel kettle $15.50"]),
    );
    expect(listing).toMatchObject({ ontology: null, records: [], notice: "The page fits no ontology." });
  });
});

test("a new domain needs no code", async () => {
  const source = `Wine [-> object]; Wine [0:1:1] has Grape [1:*]; Wine [0:0.9:1] has Vintage [1:*];
    Grape matches constant { lexicon "grapes"; }; end;
    Vintage matches [4] type number; constant { extract "\\d{4}"; }; end;
    lexicon "grapes" has "Syrah = Shiraz", "Riesling";
    dublin-core title "{Grape} {Vintage}"; end;`;
  const { records } = await read(list("Cellar", ["Shiraz, 2015", "A dry Riesling of 2019"]), {
    ontology: { name: "wines", source },
  });
  expect(records.map(({ extraction }) => extraction.values.title[0].text)).toEqual(["Syrah 2015", "Riesling 2019"]);
});

describe("bad input", () => {
  const readBytes = (bytes) =>
    readListing({ page: { bytes, url: "https://ads.example/" }, ontologies: shippedOntologies() });
  const html = list("Cars", ["2011 Citroën Berlingo, €4,500", "2014 Škoda Fabia, €6,200"]);

  test.each([
    ["UTF-16", iconv.encode(html, "utf-16le", { addBOM: true })],
    ["UTF-8 with a letter cut in two", Buffer.concat([Buffer.from(`${html}<!-- `), Buffer.of(0xc3)])],
    ["Windows-1252 that claims to be UTF-8", iconv.encode(`<meta charset="utf-8">${html}`, "windows-1252")],
    ["UTF-8 that claims to be Latin-1", Buffer.from(`<meta charset="iso-8859-1">${html}`)],
    ["markup that closes nothing", Buffer.from(html.replace(/<\/(li|ul)>/g, ""))],
  ])("%s reads as the clean page does", (_, bytes) => {
    expect(readBytes(bytes).records.map(fieldsOf)).toEqual([
      { Year: "2011", Make: "Citroën", Model: "Berlingo", Price: "4500" },
      { Year: "2014", Make: "Škoda", Model: "Fabia", Price: "6200" },
    ]);
  });

  test("UTF-16 with no byte-order mark is read if its server names it, and else refused", () => {
    const bytes = iconv.encode(html, "utf-16be");
    const page = { bytes, url: "https://ads.example/", charset: "utf-16be" };
    expect(readListing({ page, ontologies: shippedOntologies() }).records.map(fieldsOf)[1].Make).toBe("Škoda");
    expect(() => readBytes(bytes)).toThrow("save it as UTF-8");
  });

  test("a page that needs JavaScript says so", () => {
    expect(readBytes(Buffer.from('<div id="root"></div><script src="app.js"></script>')).notice).toMatch(
      /needs JavaScript/,
    );
  });

  test.each([
    ["too deep", Buffer.from("<div>".repeat(5000)), /deeper than the limit of 1000/],
    ["too large", Buffer.alloc(MAX_PAGE_BYTES + 1, "a"), /limit of 20 MB/],
    ["empty", Buffer.from(" "), /empty/],
  ])("a page that is %s is refused", (_, bytes, message) => {
    expect(() => readBytes(bytes)).toThrow(message);
  });

  test("a runaway pattern is stopped and named", async () => {
    const source = 'A [-> object]; A [0:1:1] has B [1:*];\nB matches constant { extract "(a+)+b"; }; end;';
    await expect(read(`<p>${"a".repeat(60)}`, { ontology: { name: "slow", source } })).rejects.toThrow(
      'pattern "(a+)+b" on line 2 of slow',
    );
  });
});

describe("a record's values", () => {
  const CARS = ["2004 Honda Civic, $3,200", "2009 Ford Ranger, $5,100", "2012 Toyota Yaris, $6,400"];
  const HOMES = ["Cottage, 3 beds, $190,000", "Bungalow, 2 beds, $150,000"];
  const PAPERS = ["Winds", "Silting"].map(
    (word) => `Quill, A. 1998. ${word} of the northern harbours. <i>Journal of Coasts</i> 12: 45-67.`,
  );
  const lastOf = async (ontology, items) => fieldsOf((await read(list("List", items), { ontology })).records.at(-1));

  test.each([
    ["1996 corolla, runs well, $900", { Year: "1996", Model: "Corolla" }],
    ["Kia 2011 Soul, $4,000", { Year: "2011", Make: "Kia", Model: "Soul" }],
    ["2007-2008 Honda Accord, $4,500", { Year: "2007", Model: "Accord" }],
  ])("in %j", async (item, fields) => {
    expect(await lastOf("car-ads", [...CARS, item])).toMatchObject(fields);
  });

  test("a count of reviews is no year", async () => {
    expect(await lastOf("car-ads", [...CARS, "Honda Accord, $4,500 (72 reviews)"])).not.toHaveProperty("Year");
  });

  test("rooms may be counted with a stroke", async () => {
    const fields = await lastOf("real-estate", [...HOMES, "Villa, 4/bedroom 3/bath, $420,000"]);
    expect(fields).toMatchObject({ Bedrooms: "4", Bathrooms: "3" });
  });

  test.each([
    [
      "———, and Tam Brindle, eds., A Companion to the Tides (Harbour, 2009).",
      { Title: "A Companion to the Tides", Author: "Quill, A.; Brindle, Tam" },
    ],
    [
      "Quill, A. 2001. Burrows of the genera <i>Mya</i>, <i>Ensis</i>, and <i>Solen</i> in sand. <i>Shores</i> 4: 9-19.",
      { Title: "Burrows of the genera Mya, Ensis, and Solen in sand", Venue: "Shores" },
    ],
    [
      "Tides of the southern harbours (with I. Marsh and T. Brindle), Shores 2014.",
      { Author: "Marsh, I.; Brindle, T." },
    ],
  ])("in %j", async (item, fields) => {
    expect(await lastOf("publications", [...PAPERS, item])).toMatchObject(fields);
  });
});

test("a <base> moves a page's links, and not the page itself", async () => {
  const ads = ["1998 Ford Escort", "2004 Honda Civic", "2011 Mazda Miata"].map(
    (car, at) => `<a href="${at}.html">${car}</a>, 6${at},000 miles, $4,${at}00. Call 555-010${at}`,
  );
  const { records } = await read(`<base href="/cars/">${list("Cars for sale", ads)}`, { ontology: "car-ads" });
  expect(records[0].link).toBe("https://ads.example/cars/0.html");
  expect(records[0].spans[0].url).toBe("https://ads.example/");
});
