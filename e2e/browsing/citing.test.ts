import { load } from "cheerio";
import { beforeAll, expect, test } from "vitest";
import { useTab } from "../testing/browser.ts";
import { reports } from "../testing/made-up/reports.ts";
import { needing, useQuickDatabase, useRecto } from "../testing/suites.ts";

const server = useRecto(useQuickDatabase({ RECTO_MEILISEARCH: "off" }));
const TITLE = "Tides & <b>mud</b> у моря";

/** A made-up thesis with a PDF. */
async function thesis(seed: number): Promise<{ id: string; pdf: Buffer }> {
  const pdf = Buffer.from(await reports(1, { seed })[0].pdf());
  const { recordId } = (await server.import("theses", { "thesis.pdf": pdf }))["thesis.pdf"];
  const values = {
    type: ["doctoral thesis"],
    title: [TITLE],
    creator: ["Quill, Ada"],
    date: ["1996-05"],
    institution: ["University of Eastmere"],
    identifier: [],
    series: [],
    seriesNumber: [],
  };
  await server.edit(recordId, values, "state: APPROVED filesPublic: true");
  return { id: recordId, pdf };
}

async function tagsOf(id: string, headers = {}): Promise<Record<string, string>> {
  const $ = load(await (await server.fetch(`/records/${id}`, { headers }, null)).text());
  return Object.fromEntries([...$("head meta[name]")].map(({ attribs }) => [attribs.name, attribs.content]));
}

const fullText = (id: string, token: string | null = null, headers = {}): Promise<Response> =>
  server.fetch(`/records/${id}/fulltext.pdf`, { headers }, token);

let member: { token: string; cookie: string };
beforeAll(async () => {
  await server.collection("theses");
  member = await server.person("MEMBER");
});

test("Google Scholar finds a thesis's tags in the head of its page, and its PDF in its folder", async () => {
  const { id, pdf } = await thesis(1);
  expect(await tagsOf(id)).toMatchObject({
    citation_title: TITLE,
    citation_publication_date: "1996",
    citation_dissertation_institution: "University of Eastmere",
    citation_pdf_url: `${server.url}/records/${id}/fulltext.pdf`,
  });
  const response = await fullText(id);
  expect([response.status, response.headers.get("content-type")]).toEqual([200, "application/pdf"]);
  expect(pdf.equals(Buffer.from(await response.arrayBuffer()))).toBe(true);
  expect(await (await fullText(id, null, { range: "bytes=0-3" })).text()).toBe("%PDF");
});

test("a closed PDF is for members there too, and no page names it", async () => {
  const { id } = await thesis(2);
  await server.edit(id, {}, "filesPublic: false");
  expect([(await fullText(id)).status, (await fullText(id, member.token)).status]).toEqual([404, 200]);
  for (const headers of [{}, { cookie: member.cookie }]) {
    const tags = await tagsOf(id, headers);
    expect([tags.citation_title, tags.citation_pdf_url]).toEqual([TITLE, undefined]);
  }
});

test("an open appendix does not stand in for a main file under embargo", async () => {
  const { id } = await thesis(5);
  const body = Buffer.from(await reports(1, { seed: 6 })[0].pdf());
  const path = `/records/${id}/files?name=final.pdf&main=true&access=embargoed&until=2999-01-01`;
  expect((await server.fetch(path, { method: "POST", body })).status).toBe(201);
  const tags = await tagsOf(id);
  expect([tags.citation_title, tags.citation_pdf_url, (await fullText(id)).status]).toEqual([TITLE, undefined, 404]);
  expect(body.equals(Buffer.from(await (await fullText(id, server.token)).arrayBuffer()))).toBe(true);
});

test("a record that visitors cannot see has no tags and no full text, whoever asks", async () => {
  const { id } = await thesis(3);
  await server.edit(id, {}, "state: NEEDS_REVIEW");
  expect(await server.ask(`{ record(id: "${id}") { metaTags { name } jsonLd } }`)).toEqual({
    metaTags: [],
    jsonLd: null,
  });
  expect((await fullText(id)).status).toBe(404);
});

test("there is no full text without a file or a record", async () => {
  const id = await server.create("theses", { title: ["Only a title"] });
  for (const wanted of [id, "no-such"]) expect((await fullText(wanted, server.token)).status).toBe(404);
});

needing(["chromium"], "in the browser", () => {
  const tab = useTab(server);

  test("a citation is copied in the chosen style, with its italics, and markup stays text", async () => {
    const { id } = await thesis(4);
    const { page } = tab;
    await page.context().grantPermissions(["clipboard-read"]);
    await page.goto(`/records/${id}`, { waitUntil: "networkidle" });
    const copied = (type: string): Promise<string> =>
      page.evaluate(async (wanted) => (await (await navigator.clipboard.read())[0].getType(wanted)).text(), type);

    await tab.press("Copy");
    await tab.see("Copied.");
    expect(await copied("text/plain")).toBe(
      `Quill, A. (1996). ${TITLE} [Doctoral dissertation, University of Eastmere]. ${server.url}/records/${id}`,
    );
    expect(await copied("text/html")).toContain("<i>Tides &amp; &lt;b&gt;mud&lt;/b&gt; у моря</i>");

    await page.getByLabel("Citation style").selectOption("IEEE");
    await tab.press("Copy");
    expect(await copied("text/plain")).toMatch(`A. Quill, “${TITLE},” Doctoral dissertation, University of Eastmere`);
  });
});
