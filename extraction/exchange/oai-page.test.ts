import { expect, test } from "vitest";
import { readOaiPage } from "./oai-page.ts";

const PAGE = `<o:OAI-PMH><o:responseDate>2020-01-03T10:00:00Z</o:responseDate><o:ListRecords>
  <o:record><o:header><o:identifier> one </o:identifier></o:header><o:metadata><oai_dc:dc>
    <dc:title>Caf&#233; <i>so<br>ciety</i>\u0003 &amp; <![CDATA[<co>]]></dc:title><dc:creator>A</dc:creator><dc:creator>B</dc:creator>
  </oai_dc:dc></o:metadata></o:record>
  <o:record><o:header status="deleted"><o:identifier>two</o:identifier></o:header></o:record>
  <o:resumptionToken>next</o:resumptionToken></o:ListRecords></o:OAI-PMH>`;

test.each([
  ["alone", PAGE],
  ["after a script's warning", `<br><b>Notice</b>: undefined index\n${PAGE}`],
  ["before long text", `${PAGE}<p>Generated in 3 ms${" ".repeat(5000)}<resumptionToken>no</resumptionToken>`],
])("a page %s", (_, xml) => {
  expect(readOaiPage({ bytes: Buffer.from(xml) })).toMatchObject({
    isWhole: true,
    token: "next",
    records: [
      { identifier: "one", deleted: false, elements: { title: ["Café society & <co>"], creator: ["A", "B"] } },
      { identifier: "two", deleted: true },
    ],
  });
});

test("a page that is cut short anywhere is not whole", () => {
  for (let length = 0; length < PAGE.length; length++)
    expect(readOaiPage({ bytes: Buffer.from(PAGE.slice(0, length)) }).isWhole).toBe(false);
});
