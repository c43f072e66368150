import { setTimeout as sleep } from "node:timers/promises";
import fc from "fast-check";
import { SaxesParser } from "saxes";
import { beforeAll, expect, test } from "vitest";
import { useLibrary } from "../../e2e/testing/library.ts";
import { eventually } from "../../e2e/testing/recto.ts";
import { onBothDatabases } from "../../e2e/testing/suites.ts";
import { createCollection, updateCollection } from "../library/collections.ts";
import { transaction } from "../library/library.ts";
import { createRecord } from "../library/records/create.ts";
import { editRecord } from "../library/records/edit.ts";
import { publish } from "../library/records/publication.ts";
import { answerOai } from "./provider.ts";

// Local time must play no part.
process.env.TZ = "Pacific/Kiritimati";

const LIST = "verb=ListRecords&metadataPrefix=oai_dc";
const all = (xml, pattern) => [...xml.matchAll(pattern)].map((match) => match[1]);
const titled = (text) => [{ name: "title", values: [{ text }] }];

onBothDatabases([], "the OAI-PMH provider", (environment) => {
  const admin = useLibrary(environment);

  async function ask(query, pageSize = 4) {
    const xml = await answerOai(admin.library, new URLSearchParams(query), "https://example.org", pageSize);
    // It throws at anything that is not well-formed.
    new SaxesParser().write(xml).close();
    const records = all(xml, /<record>([^]*?)<\/record>/g).map((record) => ({
      id: all(record, /<identifier>oai:example.org:(\w+)/g)[0],
      datestamp: all(record, /<datestamp>(.*?)</g)[0],
      title: record.includes('status="deleted"') ? null : all(record, /<dc:title>(.*?)</g)[0],
    }));
    const [[error], [token], [date]] = [
      /<error code="(\w+)"/g,
      /<resumptionToken[^>]*>([^<]+)</g,
      /<responseDate>(.*?)</g,
    ].map((pattern) => all(xml, pattern));
    return { xml, records, error, token, date };
  }
  async function harvest(query, pageSize?, between = async () => {}) {
    const pages = [await ask(query, pageSize)];
    while (pages.at(-1)!.token) {
      await between();
      pages.push(await ask(`verb=ListRecords&resumptionToken=${pages.at(-1)!.token}`, pageSize));
    }
    return { pages, records: pages.flatMap(({ records }) => records) };
  }
  const get = (id, prefix = "oai_dc") =>
    ask(`verb=GetRecord&metadataPrefix=${prefix}&identifier=oai:example.org:${id}`);
  const fill = async (slug, count) => {
    await createCollection(admin, { slug, name: "The same name", public: true });
    const ids: string[] = [];
    for (let at = 0; at < count; at++) ids.push((await createRecord(admin, slug, titled(`Title ${at}`))).id);
    return ids;
  };
  const backdate = (slug) =>
    admin.library.db.publication.updateMany({
      where: { setSpec: slug },
      data: { datestamp: new Date("2020-05-06T23:59:59Z") },
    });
  let ids;

  beforeAll(async () => {
    ids = await fill("a", 12);
    await fill("ab", 1);
    await backdate("a");
  });

  test("records that share one second come once each, and the last full page ends the list", async () => {
    const { pages, records } = await harvest(`${LIST}&set=a`);
    expect(records.map(({ id }) => id).sort()).toEqual(ids.toSorted());
    expect(pages.map(({ xml }) => all(xml, /cursor="(\d+)"/g)[0])).toEqual(["0", "4", "8"]);
    expect(pages[2].xml).toMatch(/<resumptionToken[^>]*(?:\/>|><\/)/);
    expect((await ask(`${LIST}&set=ab`)).xml).not.toContain("resumptionToken");
  });

  test("a day runs to its last second", async () => {
    expect((await harvest(`${LIST}&from=2020-05-06&until=2020-05-06`)).records).toHaveLength(12);
    expect((await ask(`${LIST}&until=2020-05-05`)).error).toBe("noRecordsMatch");
  });

  test("the earliest datestamp, or any date before it, gives everything", async () => {
    const [earliest] = all((await ask("verb=Identify")).xml, /<earliestDatestamp>(.*?)</g);
    for (const from of [earliest, "1900-01-01"])
      expect((await harvest(`${LIST}&from=${from}`)).records).toHaveLength(13);
  });

  test("sets of one name are each listed once, and a set's spec has no spaces", async () => {
    expect(all((await ask("verb=ListSets", 1)).xml, /<setSpec>(.*?)</g)).toEqual(["a", "ab"]);
    for (const slug of ["a b", "a:b"])
      await expect(createCollection(admin, { slug, name: "Spaced" })).rejects.toThrow(/slug/i);
  });

  test.each([
    ["", "badVerb"],
    ["verb=junk", "badVerb"],
    ["verb=Identify&verb=Identify", "badVerb"],
    [`${LIST}&metadataPrefix=oai_dc`, "badArgument"],
    [`${LIST}&from=2020-01-01&until=2021-01-01T00:00:00Z`, "badArgument"],
    [`${LIST}&from=2020-02-30`, "badArgument"],
    [`${LIST}&set=a b`, "badArgument"],
    [`${LIST}&set=unknown`, "noRecordsMatch"],
    ["verb=ListRecords&metadataPrefix=dc", "cannotDisseminateFormat"],
    ["verb=ListRecords&resumptionToken=junk", "badResumptionToken"],
    ['verb=GetRecord&metadataPrefix=oai_dc&identifier=invalid"id', "badArgument"],
    ["verb=GetRecord&metadataPrefix=oai_dc&identifier=oai:example.org:none", "idDoesNotExist"],
  ])("?%s gives %s", async (query, code) => {
    const { error, xml } = await ask(query);
    expect(error).toBe(code);
    expect(xml.includes("<request>")).toBe(code === "badVerb" || code === "badArgument");
  });

  test.each(["oai_dc", "mods", "marcxml"])("control characters never break %s", async (prefix) => {
    await createCollection(admin, { slug: prefix, name: "Set\u0003", public: true });
    const { id } = await createRecord(admin, prefix, titled("A\u0003\u001a\ufffe\0\ud800 <B>"));
    const { xml, error } = await get(id, prefix);
    expect([error, all(xml, /(<\?xml)/g).length]).toEqual([undefined, 1]);
    expect((await ask("verb=ListSets")).xml).toContain("<setName>Set</setName>");
  });

  test("only a change of output moves a datestamp", async () => {
    await editRecord(admin, { id: ids[0], confirm: true });
    expect((await get(ids[0])).records[0].datestamp).toBe("2020-05-06T23:59:59Z");
    await editRecord(admin, { id: ids[0], fields: titled("Changed") });
    const minuteAgo = new Date(Date.now() - 60_000).toISOString().replace(/\.\d+/, "");
    expect((await harvest(`${LIST}&set=a&from=${minuteAgo}`)).records).toMatchObject([
      { id: ids[0], title: "Changed" },
    ]);
  });

  test("a record that stops being public becomes a deletion; one that never was is unknown", async () => {
    const [returned, hidden] = await fill("hiding", 2);
    await backdate("hiding");
    await editRecord(admin, { id: returned, state: "NEEDS_REVIEW" });
    await updateCollection(admin, "hiding", { public: false });
    for (const id of [returned, hidden]) expect((await get(id)).records[0].title).toBeNull();
    await eventually(async () => (await harvest(`${LIST}&set=hiding&from=2021-01-01`)).records.length === 2);
    expect((await get((await createRecord(admin, "hiding", titled("Never"))).id)).error).toBe("idDoesNotExist");
  });

  test("a change that commits late is in the harvest, or after its responseDate", async () => {
    const [id] = await fill("late", 1);
    const { library } = admin;
    const [record, collection] = [
      await library.db.record.findUniqueOrThrow({ where: { id } }),
      await library.db.collection.findFirstOrThrow({ where: { slug: "late" } }),
    ];
    let during;
    await transaction(library, async ({ db }) => {
      await publish(db, [
        { record: { ...record, state: "WITHDRAWN" } as never, collection, harvested: false, files: [] },
      ]);
      await sleep(1100);
      during = ask(`${LIST}&set=late`);
      await sleep(200);
    });
    const first = await during;
    const next = await ask(`${LIST}&set=late&from=${first.date}`);
    expect([...first.records, ...next.records].at(-1).title).toBeNull();
  });

  test("a harvester's copy ends equal to the library, however edits and harvests interleave", async () => {
    const own = await fill("moving", 9);
    const [truth, copy] = [new Map(own.map((id, at) => [id, `Title ${at}` as string | null])), new Map()];
    let [from, serial] = ["1900-01-01T00:00:00Z", 0];
    const act = async ([at, withdraw]) => {
      const title = `Edit ${serial++}`;
      await editRecord(admin, { id: own[at], fields: titled(title), state: withdraw ? "WITHDRAWN" : "APPROVED" });
      truth.set(own[at], withdraw ? null : title);
    };
    const follow = async (acts) => {
      const { pages, records } = await harvest(
        `${LIST}&set=moving&from=${from}`,
        2,
        async () => acts.length > 0 && act(acts.pop()),
      );
      for (const { id, title } of records) copy.set(id, title);
      from = pages[0].date;
    };
    const acts = fc.array(fc.tuple(fc.nat(8), fc.boolean()), { maxLength: 4 });
    await fc.assert(
      fc.asyncProperty(acts, acts, async (before, between) => {
        for (const one of before) await act(one);
        await follow([...between]);
        await follow([]);
        expect(copy).toEqual(truth);
      }),
      { seed: 8, numRuns: 40 },
    );
  });

  test("a later page is found by its key in the index, not by counting rows", async () => {
    const plan = await transaction(admin.library, async ({ db }) => {
      await db.$executeRaw`SET LOCAL enable_seqscan = off`;
      return db.$queryRaw`EXPLAIN SELECT * FROM "Publication" WHERE (datestamp, "recordId") > (now(), 'x') ORDER BY datestamp, "recordId" LIMIT 4`;
    });
    expect(JSON.stringify(plan)).toMatch(/Index Cond: \(ROW/);
  });
});
