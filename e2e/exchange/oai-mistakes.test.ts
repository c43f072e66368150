// Each test is a mistake that another repository system has made, and its users have reported.
import { setTimeout as sleep } from "node:timers/promises";
import { beforeAll, expect, test, vi } from "vitest";
import { startServer } from "../../cli/library/running.ts";
import { createCollection } from "../../server/library/collections/collections.ts";
import { updateCollection } from "../../server/library/collections/settings.ts";
import { owner } from "../../server/library/core/caller.ts";
import { transaction } from "../../server/library/core/library.ts";
import { createRecord } from "../../server/library/records/create.ts";
import { editRecord } from "../../server/library/records/edit.ts";
import { publish } from "../../server/library/records/store/publication.ts";
import { readSettings } from "../../server/settings.ts";
import { prepareDataFolder } from "../../server/storage/data-folder.ts";
import { all, harvestWith, LIST, readOai } from "../testing/oai.ts";
import { eventually, newFolder } from "../testing/recto.ts";
import { withMigratedDatabase } from "../testing/setup/empty-database.ts";
import { onOneDatabase } from "../testing/suites.ts";

const PAGE = 500;
const SECOND = "2020-05-06T23:59:59Z";
const titled = (text) => [{ name: "title", values: [{ text }] }];
const serials = (set, count) => Array.from({ length: count }, (_, at) => `${set}${String(at).padStart(5, "0")}`);

onOneDatabase([], "mistakes of other OAI-PMH providers", (environment) => {
  const folder = newFolder();
  let server, admin;
  async function start() {
    const settings = readSettings({ RECTO_MEILISEARCH: "off", RECTO_OAI_NAME: "example.org", ...environment });
    server = await startServer(settings, prepareDataFolder(withMigratedDatabase(folder, environment)), {
      host: "127.0.0.1",
      port: 0,
    });
    admin = owner(server.library);
  }
  async function ask(query) {
    const response = await fetch(`${server.url}/oai?${query}`, { redirect: "manual" });
    expect(response.status).toBe(200);
    return readOai(await response.text());
  }
  const harvest = (query, between?) => harvestWith(ask, query, between);
  const idsIn = async (query) => (await harvest(query)).records.map(({ id }) => id);
  const get = (id, prefix = "oai_dc") =>
    ask(`verb=GetRecord&metadataPrefix=${prefix}&identifier=oai:example.org:${id}`);
  const open = (slug, name = "A set") => createCollection(admin, { slug, name, public: true });
  const create = async (slug, title = "A title") => (await createRecord(admin, slug, titled(title))).id;

  /** As a bulk approval leaves them, all in one second. Their text is not tidied on its way in. */
  async function stamped(setSpec, count, title = "A title") {
    await open(setSpec);
    const shared = { setSpec, entry: { values: { title: [title] }, files: [] }, hash: "", datestamp: new Date(SECOND) };
    await server.library.db.publication.createMany({
      data: serials(setSpec, count).map((recordId) => ({ recordId, ...shared })),
    });
  }

  beforeAll(async () => {
    vi.stubEnv("TZ", "Pacific/Kiritimati");
    await start();
    await stamped("a", 2 * PAGE);
    await stamped("ab", 2 * PAGE + 7);
    return () => server.stop();
  });

  test("a day as until runs to its last second", async () => {
    expect(await idsIn(`${LIST}&set=a&from=2020-05-06&until=2020-05-06`)).toHaveLength(2 * PAGE);
    expect((await ask(`${LIST}&until=2020-05-05`)).error).toBe("noRecordsMatch");
  });

  test("a day is accepted as from", async () => {
    expect((await ask(`${LIST}&from=2014-09-08`)).records).toHaveLength(PAGE);
  });

  test("a day and a second cannot be mixed", async () => {
    expect((await ask(`${LIST}&from=2020-01-01&until=2021-01-01T00:00:00Z`)).error).toBe("badArgument");
  });

  test("a thousand records of one second come once each", async () => {
    expect(await idsIn(`${LIST}&set=a`)).toEqual(serials("a", 1000));
  });

  test("two hundred sets of one name are listed once each", async () => {
    const data = serials("same", 200).map((slug) => ({ slug, name: "The same", public: true, threshold: 1 }));
    await server.library.db.collection.createMany({ data });
    expect(all((await ask("verb=ListSets")).xml, /<setSpec>(same.*?)</g)).toEqual(serials("same", 200));
  });

  test("a list that divides evenly ends with its last full page", async () => {
    const { pages } = await harvest(`${LIST}&set=a`);
    expect(pages.map(({ records }) => records.length)).toEqual([PAGE, PAGE]);
    expect(pages[1].xml).toMatch(/<resumptionToken[^>]*\/>/);
  });

  test("a list goes on past its second page", async () => {
    expect(await idsIn(`${LIST}&set=ab`)).toEqual(serials("ab", 2 * PAGE + 7));
  });

  test("the cursor counts records, not pages", async () => {
    const { pages } = await harvest(`${LIST}&set=ab`);
    expect(pages.flatMap(({ xml }) => all(xml, /cursor="(\d+)"/g))).toEqual(["0", "500", "1000"]);
  });

  test("a record that goes back to review is deleted, not unknown", async () => {
    const id = await create((await open("returned")).slug);
    await editRecord(admin, { id, state: "NEEDS_REVIEW" });
    expect((await get(id)).records).toMatchObject([{ id, title: null }]);
  });

  test("a record that is made private is deleted, with a new datestamp", async () => {
    const id = await create((await open("hidden")).slug);
    await server.library.db.publication.update({ where: { recordId: id }, data: { datestamp: new Date(SECOND) } });
    await updateCollection(admin, "hidden", { public: false });
    expect((await get(id)).records).toMatchObject([{ id, title: null }]);
    await eventually(async () => (await ask(`${LIST}&set=hidden&from=2021-01-01`)).records[0]?.title === null);
  });

  test("a noncharacter is dropped, and its record is there", async () => {
    await stamped("noncharacter", 1, "Ti\ufffedes");
    expect((await ask(`${LIST}&set=noncharacter`)).records).toMatchObject([{ title: "Tides" }]);
  });

  test("control characters in titles and in the names of sets leave the XML whole", async () => {
    await stamped("control", 1, "Ti\u0003\u001ades");
    await server.library.db.collection.update({ where: { slug: "control" }, data: { name: "Con\u0003trol" } });
    expect((await ask(`${LIST}&set=control`)).records).toMatchObject([{ title: "Tides" }]);
    expect((await ask("verb=ListSets")).xml).toContain("<setName>Control</setName>");
  });

  test("there is one XML declaration, in every format", async () => {
    for (const prefix of ["oai_dc", "mods", "marcxml"]) {
      const { xml, records } = await ask(`verb=ListRecords&metadataPrefix=${prefix}`);
      expect([records.length, all(xml, /(<\?xml)/g).length]).toEqual([PAGE, 1]);
    }
  });

  test("POST is answered as GET is, without a redirect", async () => {
    const timeless = (xml) => xml.replace(/<responseDate>.*?</, "");
    const body = new URLSearchParams({ verb: "Identify" });
    const response = await fetch(`${server.url}/oai`, { method: "POST", body, redirect: "manual" });
    expect([response.status, timeless(await response.text())]).toEqual([200, timeless((await ask(body)).xml)]);
  });

  test("a missing or repeated verb is a bad verb", async () => {
    for (const query of ["", "verb=a&verb=b", "verb=Identify&verb=Identify"])
      expect((await ask(query)).error).toBe("badVerb");
  });

  test("an unknown format is named as such", async () => {
    expect((await ask("verb=ListRecords&metadataPrefix=dc")).error).toBe("cannotDisseminateFormat");
  });

  test("a quote in an identifier gives a well-formed error", async () => {
    expect((await ask('verb=GetRecord&metadataPrefix=oai_dc&identifier=invalid"id')).error).toBe("badArgument");
  });

  test("a set leaves out one that merely begins like it, and no set pretends to be its child", async () => {
    expect((await idsIn(`${LIST}&set=a`)).filter((id) => id.startsWith("ab"))).toEqual([]);
    await expect(open("a:b")).rejects.toThrow(/slug/i);
  });

  test("bad arguments are not echoed", async () => {
    for (const query of ["verb=junk", `${LIST}&from=junk`]) expect((await ask(query)).xml).toContain("<request>");
  });

  test("a set's spec cannot hold a space", async () => {
    await expect(open("a b")).rejects.toThrow(/slug/i);
    expect((await createCollection(admin, { name: "c d", public: true })).slug).toBe("c-d");
  });

  test("a change that commits late is in the harvest, or after its responseDate", async () => {
    const collection = await open("late");
    const record = await createRecord(admin, "late", titled("Late"));
    let during;
    await transaction(server.library, async ({ db }) => {
      const withdrawn = { ...record, state: "WITHDRAWN" } as never;
      await publish(db, [{ record: withdrawn, collection, harvested: false, files: [] }]);
      await sleep(1100);
      during = ask(`${LIST}&set=late`);
      await sleep(200);
    });
    const first = await during;
    const next = await ask(`${LIST}&set=late&from=${first.date}`);
    expect([...first.records, ...next.records].at(-1).title).toBeNull();
  });

  test("local time plays no part", async () => {
    const id = await create((await open("zoned")).slug);
    const [from, until] = [-60_000, 60_000].map((ms) => new Date(Date.now() + ms).toISOString().replace(/\.\d+/, ""));
    expect(await idsIn(`${LIST}&set=zoned&from=${from}&until=${until}`)).toEqual([id]);
  });

  test("a restart keeps the earliest datestamp, any older date, and a token", async () => {
    const earliest = async () => all((await ask("verb=Identify")).xml, /<earliestDatestamp>(.*?)</g);
    const [before, everything, { token }] = [await earliest(), await idsIn(LIST), await ask(`${LIST}&set=a`)];
    await server.stop();
    await start();
    expect(await earliest()).toEqual(before);
    expect(await idsIn(`${LIST}&from=1900-01-01`)).toEqual(everything);
    expect(await idsIn(`verb=ListRecords&resumptionToken=${token}`)).toEqual(serials("a", 2 * PAGE).slice(PAGE));
  });

  test("no record is older than the earliest datestamp", async () => {
    const [earliest] = all((await ask("verb=Identify")).xml, /<earliestDatestamp>(.*?)</g);
    expect(await idsIn(`${LIST}&from=${earliest}`)).toEqual(await idsIn(LIST));
  });

  test("a later page is found by its key, so that rows before it play no part", async () => {
    await stamped("shifting", PAGE + 2);
    const { token } = await ask(`${LIST}&set=shifting`);
    await server.library.db.publication.deleteMany({ where: { recordId: { in: serials("shifting", PAGE) } } });
    expect(await idsIn(`verb=ListRecords&resumptionToken=${token}`)).toEqual(serials("shifting", PAGE + 2).slice(PAGE));
  });

  test("an unknown set matches nothing, and a malformed one is a bad argument", async () => {
    expect((await ask(`${LIST}&set=unknown`)).error).toBe("noRecordsMatch");
    expect((await ask(`${LIST}&set=a b`)).error).toBe("badArgument");
  });
});
