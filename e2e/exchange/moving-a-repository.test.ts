// A live repository is moved over: its richest format, its open files, and its addresses. Its people and works are made up.
import { beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { reports } from "../testing/made-up/reports.ts";
import { restoreAfterwards } from "../testing/restoring.ts";
import { startSite } from "../testing/services.ts";
import { onOneDatabase, useRecto } from "../testing/suites.ts";

const elements = (texts, name) =>
  [texts ?? []]
    .flat()
    .map((text) => `<${name}>${text}</${name}>`)
    .join("");

/** As DSpace, its MODS has no publisher, and as some, it calls that by a prefix of its own. */
async function startRepository(pdfs: Buffer[]) {
  const state = { items: {}, asked: [] as string[], isRichBroken: false };
  const recordOf = (number, isRich) => {
    const { title, rich, isDeleted, day = 1, dc = {} } = state.items[number];
    const status = isDeleted || (isRich && rich === "deleted") ? ' status="deleted"' : "";
    const header = `<header${status}><identifier>oai:old.example.org:${number}</identifier><datestamp>2020-01-0${day}</datestamp></header>`;
    const plain = Object.entries({ title, publisher: "Marrow Press", ...dc }).map(([name, texts]) =>
      elements(texts, name),
    );
    const metadata = isRich
      ? `<m:mods><m:titleInfo><m:title>${title}</m:title></m:titleInfo>${rich}</m:mods>`
      : `<dc>${plain.join("")}</dc>`;
    return isRich && rich === undefined ? "" : `<record>${header}<metadata>${metadata}</metadata></record>`;
  };
  const site = await startSite((request, response) => {
    const { pathname, searchParams: query } = new URL(request.url!, "http://mock");
    state.asked.push(request.url!);
    const answer = (body) =>
      response.end(`<OAI-PMH><responseDate>2020-01-09T10:00:00Z</responseDate>${body}</OAI-PMH>`);
    const format = (prefix, namespace) =>
      `<metadataFormat>${elements(prefix, "metadataPrefix")}${elements(namespace, "metadataNamespace")}</metadataFormat>`;
    if (/\d\.pdf$/.test(pathname)) return response.end(pdfs[pathname.at(-5)]);
    if (pathname.startsWith("/handle/"))
      return response
        .writeHead(200, { "content-type": "text/html" })
        .end('<meta name="citation_pdf_url" content="/bitstream/1.pdf">');
    if (pathname !== "/oai") return response.writeHead(404).end();
    if (query.get("verb") === "Identify") return answer("<Identify/>");
    if (query.get("verb") === "ListMetadataFormats")
      return answer(
        `<ListMetadataFormats>${format("oai_dc", "dc")}${format("m3", "http://www.loc.gov/mods/v3")}</ListMetadataFormats>`,
      );
    const isRich = query.get("metadataPrefix") === "m3";
    if (isRich && state.isRichBroken) return answer('<error code="cannotDisseminateFormat"/>');
    return answer(
      `<ListRecords>${Object.keys(state.items)
        .map((number) => recordOf(number, isRich))
        .join("")}</ListRecords>`,
    );
  });
  return { ...site, origin: new URL(site.url).origin, state };
}

onOneDatabase([], "moving a repository", (environment) => {
  const settings = { RECTO_MEILISEARCH: "off", RECTO_FETCH_ALLOW: "127.0.0.1", RECTO_FETCH_PAUSE: "0" };
  const server = useRecto(Object.assign(environment, settings));
  let old;
  const harvest = (...flags) =>
    server.run("harvest", `${old.origin}/oai`, "--collection", "moved", "--public", ...flags);
  async function recordsIn(collection) {
    const { nodes } = await server.ask(`{ records(collection: "${collection}") { nodes {
      id title version filesPublic files { name main } fields { name values { text role } } } } }`);
    const fieldsOf = ({ fields }) => Object.fromEntries(fields.map(({ name, values }) => [name, values]));
    return Object.fromEntries(nodes.map((record) => [record.title, { ...record, ...fieldsOf(record) }]));
  }
  async function leadsTo(path, token = null) {
    const response = await server.fetch(path, { redirect: "manual" }, token);
    await response.body?.cancel();
    return response.status === 301 ? response.headers.get("location") : null;
  }

  beforeAll(async () => {
    old = await startRepository(await Promise.all(reports(3, { seed: 31 }).map((report) => report.pdf())));
    const url = (name) => `<m:location><m:url access="raw object">${old.origin}/${name}</m:url></m:location>`;
    const advisor = "<m:name><m:namePart>Reed, Ona</m:namePart><m:role><m:roleTerm>ths</m:roleTerm></m:role></m:name>";
    old.state.items = {
      1: {
        title: "Rich",
        rich: `${advisor}<m:classification>TC 5</m:classification>` + url("1/1/0.pdf") + url("1/2/2.pdf"),
        dc: { contributor: "Ona Reed", relation: `${old.origin}/1/` },
      },
      2: { title: "Plain", dc: { identifier: `${old.origin}/handle/1234/2` } },
      3: { title: "Embargoed", rich: url("closed.pdf"), dc: { rights: "info:eu-repo/date/embargoEnd/2099-01-31" } },
      4: {
        title: "Unfit",
        rich: "deleted",
        dc: { identifier: ["hdl:1234/4", `${old.origin.replace("127.0.0.1", "localhost")}/closed.pdf`] },
      },
      5: {
        title: "Restricted",
        rich: `${url("closed.pdf")}<m:accessCondition type="restriction on access">Staff</m:accessCondition>`,
      },
    };
    return old.stop;
  });

  let inDublinCore, plain, inBestFormat, first, askedAtFirst;
  beforeAll(async () => {
    inDublinCore = await harvest("--format", "oai_dc");
    plain = await recordsIn("moved");
    inBestFormat = await harvest("--format", "best", "--fetch-files");
    first = await recordsIn("moved");
    askedAtFirst = [...old.state.asked];
  });

  test("a harvest in Dublin Core goes on in MODS with the same records, and loses none", () => {
    expect(inDublinCore.out).toMatch(/^5 records/);
    expect(inBestFormat.err).toContain("3 came as mods, and 2 came as oai_dc");
    expect(inBestFormat.out).toContain("3 joined to records, 0 duplicate, 0 failed, 3 passed over");
    expect(Object.values(first).map(({ id }) => id)).toEqual(Object.values(plain).map(({ id }) => id));
    expect(first.Rich).toMatchObject({
      contributor: [{ text: "Reed, Ona", role: "advisor" }],
      publisher: [{ text: "Marrow Press" }],
    });
  });

  test("a record stays out of the library's own feed, with its fetched files too", async () => {
    const feed = await server.fetch("/oai?verb=ListIdentifiers&metadataPrefix=oai_dc", {}, null);
    expect(await feed.text()).toContain("noRecordsMatch");
  });

  test("what has no field is kept for members", async () => {
    const query = `{ record(id: "${first.Rich.id}") { sources { leftovers { name values } } } }`;
    expect((await server.ask(query)).sources[0].leftovers).toEqual([{ name: "classification", values: ["TC 5"] }]);
    expect(JSON.stringify(await server.post(query, {}, null))).not.toContain("TC 5");
  });

  test("open files are joined, from a link or a landing page, and closed ones are not asked for", () => {
    expect(first.Rich.files.toSorted((a, b) => a.name.localeCompare(b.name))).toEqual([
      { name: "0.pdf", main: true },
      { name: "2.pdf", main: false },
    ]);
    expect(first.Plain.files).toEqual([{ name: "1.pdf", main: true }]);
    expect(askedAtFirst.join()).not.toContain("closed.pdf");
  });

  test("nothing changes when it runs again, even while the richer format is broken", async () => {
    for (const isRichBroken of [false, true]) {
      Object.assign(old.state, { isRichBroken, asked: [] });
      expect((await harvest()).out).toMatch(/^0 records/);
      expect(old.state.asked.join()).not.toContain(".pdf");
    }
    old.state.isRichBroken = false;
  });

  test("a format that is not offered is refused", async () => {
    const { status, err } = await server.run(
      "harvest",
      `${old.origin}/oai`,
      "--collection",
      "none",
      "--format",
      "marcxml",
    );
    expect([status, err]).toEqual([1, expect.stringContaining("does not offer marcxml. It lists oai_dc, m3.")]);
  });

  test.each(["mods", "marcxml"])("Recto harvests Recto in %s", async (format) => {
    await restoreAfterwards(server);
    await server.ask('mutation { updateCollection(slug: "moved", input: { sharesHarvested: true }) { slug } }');
    await server.run(
      "harvest",
      `${server.url}/oai`,
      "--collection",
      format,
      "--set",
      "moved",
      "--format",
      format,
      "--fetch-files",
    );
    const { Rich, Plain } = await recordsIn(format);
    expect([Rich.contributor, Rich.files.length, Plain.files.length]).toEqual([first.Rich.contributor, 2, 1]);
    expect(Rich.identifier.at(-1).text).toBe(`${server.url}/records/${first.Rich.id}`);
  });

  describe("afterwards", () => {
    test("old addresses lead to the records, and through a merge", async () => {
      await restoreAfterwards(server);
      for (const path of ["/1/", "/id/eprint/1", "/1/1/0.pdf"])
        expect(await leadsTo(path)).toBe(`/records/${first.Rich.id}`);
      expect(await leadsTo("/xmlui/bitstream/handle/1234/2/1.pdf?sequence=1")).toBe(`/records/${first.Plain.id}`);
      await server.ask(`mutation { mergeRecords(keep: "${first.Restricted.id}", other: "${first.Unfit.id}") { id } }`);
      expect(await leadsTo("/handle/1234/4")).toBe(`/records/${first.Restricted.id}`);
    });

    test("an item that is closed or deleted there takes its files and its address with it", async () => {
      await restoreAfterwards(server);
      const items = structuredClone(old.state.items);
      onTestFinished(() => {
        old.state.items = items;
      });
      Object.assign(old.state.items[1], { day: 2, dc: { rights: "info:eu-repo/semantics/restrictedAccess" } });
      old.state.items[2].isDeleted = true;
      await harvest();
      const now = await recordsIn("moved");
      expect([now.Rich.filesPublic, now.Plain]).toEqual([false, undefined]);
      expect(await leadsTo("/handle/1234/2")).toBeNull();
    });
  });

  test.each([
    ["harvest", "export"],
    ["export", "harvest"],
  ])("an item that comes by %s and then by %s has one record", async (...ways) => {
    await restoreAfterwards(server);
    const item = (title, handle) => ({ title, dc: { identifier: `http://hdl.handle.net/${handle}` } });
    const items = { 6: item("Tids", "5678/6"), 7: item("Reeds", "123456789/7"), 8: item("Moss", "123456789/8") };
    const repository = await startRepository([]);
    repository.state.items = items;
    const rows = [item("Tides", "5678/6"), items[7], item("Of another repository", "123456789/8")].map(
      ({ title, dc }, at) => `${at + 1},5678/1,${title},${dc.identifier}`,
    );
    const slug = `${ways[0]}-first`;
    await server.collection(slug);
    for (const way of ways) {
      if (way === "harvest") await server.run("harvest", `${repository.origin}/oai`, "--collection", slug);
      else await server.import(slug, { "a.csv": ["id,collection,dc.title,dc.identifier.uri", ...rows].join("\n") });
    }
    await repository.stop();
    const { nodes } = await server.ask(`{ records(collection: "${slug}") { nodes { title sources { kind } } } }`);
    const told = nodes.map(({ title, sources }) => `${title}: ${sources.map(({ kind }) => kind).toSorted()}`);
    expect(told.toSorted()).toEqual([
      "Moss: HARVEST",
      "Of another repository: CATALOGUE",
      "Reeds: CATALOGUE,HARVEST",
      "Tides: CATALOGUE,HARVEST",
    ]);
  });
});
