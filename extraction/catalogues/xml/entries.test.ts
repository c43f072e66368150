import { expect, test } from "vitest";
import { entriesIn, textsOf } from "../../../e2e/testing/entries.ts";

const mods = (title) => `<m:mods><m:titleInfo><m:title>${title}</m:title></m:titleInfo><m:note/></m:mods>\n`;
const outcomes = async (format, xml) =>
  (await entriesIn(format, xml)).map((entry) => [entry.place.line, entry.failure?.message ?? textsOf(entry).title[0]]);

test("a bad entry fails alone, named by its line, and no entity of the file's own is read", async () => {
  const xml = [
    '<!DOCTYPE modsCollection [<!ENTITY own SYSTEM "own.txt">]><modsCollection>\n',
    mods("Caf&eacute; &amp;own; <i>so</i> <![CDATA[&own;s]]>"),
    mods("&own;"),
    mods("Open <b>mark"),
    mods("Unclosed").replace("</m:mods>", ""),
    `<!--${"\n".repeat(70_000)}-->`,
    mods("Far"),
    mods("Cut").slice(0, 34),
  ];
  expect(await outcomes("mods", xml.join(""))).toEqual([
    [2, "Café &own; so &own;s"],
    [3, expect.stringContaining("entity &own;")],
    [4, "The entry's <b> is not closed."],
    [5, expect.stringContaining("not closed before the next entry")],
    [70_006, "Far"],
    [70_007, "The file ends in the middle of this entry."],
  ]);
});

test("a file that is cut between entries says so, and one that only lacks an entry's end does not", async () => {
  expect(await outcomes("mods", `<modsCollection>${mods("A")}`)).toEqual([
    [1, "A"],
    [2, expect.stringContaining("entries may be missing")],
  ]);
  const unclosed = `<modsCollection>${mods("A").replace("</m:mods>", "")}${mods("B")}</modsCollection>`;
  expect(await outcomes("mods", unclosed)).toHaveLength(2);
});

test("the records of an OAI-PMH answer are not taken for MARC's", async () => {
  const marc = '<record><datafield tag="245"><subfield code="a">Silt.</subfield></datafield></record>';
  const answer = `<OAI-PMH><ListRecords><record><header/></record><record><metadata>${marc}</metadata></record></ListRecords></OAI-PMH>`;
  expect(await outcomes("marcxml", answer)).toEqual([[1, "Silt"]]);
});
