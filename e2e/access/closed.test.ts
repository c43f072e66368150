import { beforeAll, describe, expect, test } from "vitest";
import { makeReport } from "../../samples/reports.ts";
import { needing, useQuickDatabase, useRecto } from "../testing/suites.ts";

function closedStaysClosed(environment) {
  const server = useRecto(environment);
  const ids: Record<string, string> = {};
  const record = (id, fields, token?) => server.ask(`{ record(id: "${id}") { ${fields} } }`, {}, token);
  const found = async (query, token?) =>
    (
      await server.ask(`query($query: String) { search(query: $query) { hits { record { id } } } }`, { query }, token)
    ).hits.map((hit) => hit.record.id);
  const filesOf = async (id, token?) =>
    (await record(id, "sources { document { name } }", token)).sources.map(({ document }) => document.name);
  const isServed = async (name) => (await server.fetch(`/files/${ids[`${name} file`]}`, { method: "HEAD" }, null)).ok;
  const merge = async (keep, other) => {
    const { history } = await server.ask(
      `mutation { mergeRecords(keep: "${keep}", other: "${other}") { history { changeSet { id } } } }`,
    );
    return () => server.ask(`mutation { undo(id: "${history[0].changeSet.id}") { id } }`);
  };

  beforeAll(async () => {
    await server.collection("open");
    await server.collection("drafts", false);
    const places = { final: "open", rescan: "open", quokkadraft: "drafts" };
    for (const [seed, [name, collection]] of Object.entries(places).entries()) {
      const abstract = name === "quokkadraft" ? "The embargoed findings concern a wombat and its burrow." : undefined;
      const pdf = await makeReport({ seed, style: "survey", ...(abstract && { abstract }) }).pdf();
      ids[name] = (await server.import(collection, { [`${name}.pdf`]: pdf }))[`${name}.pdf`].recordId;
      ids[`${name} file`] = (await record(ids[name], "document { id }")).document.id;
    }
    await server.edit(ids.final, { title: ["The final report"] }, "state: APPROVED");
    await server.edit(ids.rescan, {}, "state: NEEDS_REVIEW");
    await server.edit(
      ids.quokkadraft,
      { title: ["A draft"], rights: ["Not before the wombat hearing"] },
      "state: APPROVED",
    );
    await server.settled({ background: true });
  }, 400_000);

  test.each([
    ["final", "quokkadraft"],
    ["quokkadraft", "final"],
    ["final", "rescan"],
    ["rescan", "final"],
  ])("%s takes in %s: the work stays public, the rest closed, and an undo parts them", async (keep, other) => {
    const hidden = keep === "final" ? other : keep;
    const both = () =>
      Promise.all(
        [keep, other].map((name) =>
          record(
            ids[name],
            "id state title public collection { slug } fields { name values { text } } sources { id closed }",
          ),
        ),
      );
    const before = await both();
    const undo = await merge(ids[keep], ids[other]);
    await server.settled({ background: true });
    expect(await record(ids.final, "id title state", null)).toEqual({
      id: ids[keep],
      title: "The final report",
      state: "APPROVED",
    });
    expect([await filesOf(ids[keep], null), await isServed("final"), await isServed(hidden)]).toEqual([
      ["final.pdf"],
      true,
      false,
    ]);
    expect([await found("wombat", null), await found(hidden, null), await found(hidden)]).toEqual([
      [],
      [],
      [ids[keep]],
    ]);
    for (const path of ["/oai?verb=ListRecords&metadataPrefix=oai_dc", "/export/jsonl", "/export/csv"]) {
      const text = await (await server.fetch(path, {}, null)).text();
      expect(text).toContain("The final report");
      expect(text).not.toMatch(new RegExp(`wombat|${hidden}|${ids[`${hidden} file`]}`));
    }
    await undo();
    // At once, while the index still has its text under the merged record.
    expect(await found("wombat", null)).toEqual([]);
    expect(await both()).toEqual(before);
  });

  test("a merge's history names the collections and the file that it closed", async () => {
    const undo = await merge(ids.quokkadraft, ids.final);
    const { history } = await record(ids.final, "history { changes { field shownBefore shownAfter } }");
    await undo();
    expect(history[0].changes).toEqual(
      expect.arrayContaining([
        { field: "collectionId", shownBefore: ["drafts"], shownAfter: ["open"] },
        { field: "closedSources", shownBefore: [], shownAfter: ["quokkadraft.pdf"] },
      ]),
    );
  });

  test("a file that a merge closed opens only by a decision on it", async () => {
    const undo = await merge(ids.final, ids.rescan);
    await server.edit(ids.final, {}, "filesPublic: true");
    expect(await isServed("rescan")).toBe(false);
    const { id } = (await record(ids.final, "sources { id closed }")).sources.find(({ closed }) => closed);
    await server.edit(ids.final, {}, `openSources: ["${id}"]`);
    expect(await isServed("rescan")).toBe(true);
    await expect(undo()).rejects.toThrow(/had a source opened/);
    const [{ changeSet }] = (await record(ids.final, "history { changeSet { id } }")).history;
    await server.ask(`mutation { undo(id: "${changeSet.id}") { id } }`);
    await undo();
    expect(await isServed("rescan")).toBe(false);
  });

  test("undoing a merge does not publish half of a record that has been withdrawn since", async () => {
    const [one, other] = [
      await server.create("open", { title: ["Twin"] }),
      await server.create("open", { title: ["Twin"] }),
    ];
    const undo = await merge(one, other);
    await server.edit(one, {}, "state: WITHDRAWN");
    await undo();
    expect(await record(other, "id state")).toEqual({ id: other, state: "WITHDRAWN" });
  });

  test("a file's name is found by visitors only while the file is open", async () => {
    await server.settled();
    expect(await found("final.pdf", null)).toEqual([ids.final]);
    await server.edit(ids.final, {}, "filesPublic: false");
    expect(await found("final.pdf", null)).toEqual([]);
    await server.settled();
    expect([await found("final.pdf", null), await found("final.pdf"), await found("final report", null)]).toEqual([
      [],
      [ids.final],
      [ids.final],
    ]);
    await server.edit(ids.final, {}, "filesPublic: true");
  });

  test("a listing's text closes when a person clears something that was read from it", async () => {
    const ads = ["1998 Honda Accord, $4,500", "2001 Ford Taurus, $5,200", "1994 Saab 900, $900"];
    await server.collection("ads");
    await server.import("ads", { "ads.html": `<p>${ads.map((ad, at) => `${ad}. Call 555-010${at}`).join("<hr>")}` });
    const [{ id }] = (await server.ask('{ records(collection: "ads") { nodes { id } } }')).nodes;
    const shown = async (token?) =>
      JSON.stringify(
        await record(id, "sources { text repairs { note } } fields { values { text printed doubts rule } }", token),
      );
    await server.edit(id, {}, "confirm: true");
    expect(await shown(null)).toMatch(/Call 555-010/);
    await server.edit(id, { PhoneNr: [] });
    expect(await shown(null)).not.toMatch(/555/);
    expect(await shown()).toMatch(/Call 555-010/);
  });

  return server;
}

needing(["meilisearch"], "closed stays closed, with Meilisearch", () => {
  closedStaysClosed(useQuickDatabase());
});

describe("closed stays closed, in limited search", () => {
  const server = closedStaysClosed({ RECTO_MEILISEARCH: "off" });

  test("a change of an older version is refused with who did what", async () => {
    await server.collection("changing");
    const update = (input) =>
      server.ask(`mutation { updateCollection(slug: "changing", version: 0, input: { ${input} }) { public } }`);
    await update("public: false");
    await expect(update('public: true, name: "Renamed"')).rejects.toThrow(
      /^CONFLICT.*The command line made it private/,
    );

    const id = await server.create("drafts", { title: ["Tides"] });
    await server.edit(id, {}, "state: WITHDRAWN");
    await expect(server.edit(id, {}, "version: 1, confirm: true")).rejects.toThrow(
      /^CONFLICT.*The command line withdrew it/,
    );

    const { source } = await server.ask('{ ontology(name: "car-ads") { source } }');
    const save = (note) =>
      server.ask(
        'mutation($source: String!) { saveOntology(name: "car-ads", source: $source, version: 0) { version } }',
        { source: `${source}\n-- ${note}` },
      );
    await save("First");
    await expect(save("Second")).rejects.toThrow(/^CONFLICT.*version 1 .*It adds “-- First”/);
  });
});
