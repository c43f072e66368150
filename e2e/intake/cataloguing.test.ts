import { zipSync } from "fflate";
import { beforeAll, expect, test } from "vitest";
import { makeReport } from "../../samples/reports.ts";
import { filesOf, reports } from "../testing/made-up/reports.ts";
import { restoreAfterEach } from "../testing/restoring.ts";
import { onOneDatabase, useRecto } from "../testing/suites.ts";

onOneDatabase(["meilisearch"], "cataloguing", (environment) => {
  const server = useRecto(environment);
  const bulletins = reports(9, { style: "bulletin" });
  const record = (id, token?) =>
    server.ask(
      `{ record(id: "${id}") { id title creators date publisher identifiers state version filesPublic class { id } document { id url } } }`,
      {},
      token,
    );
  const change = async (mutation) => {
    const { id } = await server.ask(`mutation { ${mutation} { id } }`);
    await server.settled();
    return id;
  };
  const xml = '<structdef name="x"><publisher><constant>Made-up Press</constant></publisher></structdef>';
  let ids, classId;

  beforeAll(async () => {
    await server.collection("reports");
    const items = await server.import("reports", await filesOf(bulletins));
    ids = bulletins.map(({ name }) => items[name].recordId);
    classId = (await record(ids[0])).class.id;
    for (const [at, { truth }] of bulletins.slice(0, 3).entries()) {
      const { title, creators, date, identifiers, publisher } = truth;
      const values = {
        title: [title],
        creator: creators,
        date: [date],
        identifier: identifiers,
        publisher: [publisher],
      };
      await server.edit(ids[at], values, "confirm: true state: APPROVED");
    }
    await server.settled();
  });

  restoreAfterEach(server);

  test("every bad file fails alone, with its cause", async () => {
    const good = await makeReport({ seed: 50 }).pdf();
    const items = await server.import("reports", {
      "good.pdf": good,
      "again.pdf": good,
      "empty.pdf": "",
      "cut.pdf": good.slice(0, 600),
      "words.pdf": "Just some words.",
      "locked.pdf": await makeReport({ seed: 51, password: "secret" }).pdf(),
      "no-copying.pdf": await makeReport({ seed: 52, restrictCopying: true }).pdf(),
    });
    expect(items["again.pdf"]).toMatchObject({ outcome: "DUPLICATE", recordId: items["good.pdf"].recordId });
    expect(items["empty.pdf"].failure).toMatch(/empty/);
    expect(items["cut.pdf"].failure).toMatch(/cut|damaged|truncated/);
    expect(items["words.pdf"].failure).toMatch(/not a PDF/);
    expect(items["locked.pdf"].failure).toMatch(/password/);
    expect((await record(items["no-copying.pdf"].recordId)).title).toBe(makeReport({ seed: 52 }).truth.title);
  });

  test("a zip is unpacked, without the litter of the system that made it", async () => {
    const zip = zipSync({
      "inner/a.pdf": await makeReport({ seed: 53 }).pdf(),
      "__MACOSX/inner/._a.pdf": new Uint8Array(9),
    });
    const items = Object.values(await server.import("reports", { "drop.zip": zip })).filter(({ recordId }) => recordId);
    expect(items.map(({ path }) => path)).toEqual(["drop.zip/inner/a.pdf"]);
  });

  test("a zip that was refused offers no retry, and does not pretend to one", async () => {
    const id = await server.upload("reports", { "broken.zip": "Not a zip." });
    expect(await server.ask(`{ import(id: "${id}") { retryable items { nodes { outcome retryable } } } }`)).toEqual({
      retryable: 0,
      items: { nodes: [{ outcome: "FAILED", retryable: false }] },
    });
    await expect(server.ask(`mutation { retryImport(id: "${id}") { id } }`)).rejects.toThrow(/^CONFLICT/);
  });

  test("three corrections teach a class, and the rest of it is accepted", async () => {
    for (const [at, { truth }] of [...bulletins.entries()].slice(3)) {
      const { abstract: _, ...cover } = truth;
      expect(await record(ids[at])).toMatchObject({ ...cover, state: "ACCEPTED", class: { id: classId } });
    }
  });

  test("a person's template goes live and can be rolled back, and verified values outlast it", async () => {
    const { templates } = await server.ask(`{ class(id: "${classId}") { templates { id live version } } }`);
    await server.ask(`mutation($xml: String!) { saveTemplate(classId: "${classId}", xml: $xml) { id } }`, { xml });
    await server.settled();
    expect((await record(ids[5])).publisher).toBe("Made-up Press");
    const { version } = templates.find(({ live }) => live);
    await expect(
      server.ask(
        `mutation($xml: String!) { saveTemplate(classId: "${classId}", xml: $xml, version: ${version}) { id } }`,
        { xml },
      ),
    ).rejects.toThrow(/^CONFLICT.*Made-up Press/);
    expect((await record(ids[0])).publisher).toBe(bulletins[0].truth.publisher);
    await change(`useTemplate(id: "${templates.find(({ live }) => live).id}")`);
    expect((await record(ids[5])).publisher).toBe(bulletins[5].truth.publisher);
  });

  test("a class can be split and merged again, and the merged id redirects", async () => {
    const documents = await Promise.all(ids.slice(7).map(async (id) => (await record(id)).document.id));
    const split = await change(`splitClass(documentIds: ${JSON.stringify(documents)})`);
    expect((await record(ids[8])).class.id).toBe(split);
    await change(`mergeClasses(keep: "${classId}", other: "${split}")`);
    expect((await record(ids[8])).class.id).toBe(classId);
    expect((await server.ask(`{ class(id: "${split}") { id } }`)).id).toBe(classId);
  });

  test("the evaluation leaves out the examples that a template learned from", async () => {
    // With a person's template live, no record is an example.
    const { templates } = await server.ask(`{ class(id: "${classId}") { templates { id live } } }`);
    const scored = () => server.ask("{ evaluation(byLine: true) { records fields { field byValue { recall } } } }");
    await change(`saveTemplate(classId: "${classId}", xml: ${JSON.stringify(xml)})`);
    const all = await scored();
    expect(all.records).toBe(3);
    expect(all.fields).toContainEqual({ field: "publisher", byValue: { recall: 0 } });
    await change(`useTemplate(id: "${templates.find(({ live }) => live).id}")`);
    expect((await scored()).records).toBe(0);
  });

  test("an edit of an outdated version is a conflict, and changes nothing", async () => {
    const { version } = await record(ids[3]);
    await server.edit(ids[3], { subject: ["First"] }, `version: ${version}`);
    await expect(server.edit(ids[3], { title: ["Second"] }, `version: ${version}`)).rejects.toThrow(/^CONFLICT/);
    expect((await record(ids[3])).title).toBe(bulletins[3].truth.title);
  });

  test("undoing a bulk edit skips what has changed since", async () => {
    const chosen = ids.slice(4, 7);
    const operation = `operation: { kind: SET, field: "date", values: ["1901"] }, selection: { ids: ${JSON.stringify(chosen)} }`;
    expect((await server.ask(`{ previewOperation(${operation}) { count } }`)).count).toBe(3);
    const done = await change(`applyOperation(${operation})`);
    await server.edit(chosen[0], { date: ["1902"] });
    await change(`undo(id: "${done}")`);
    const dates = await Promise.all(chosen.map(async (id) => (await record(id)).date));
    expect(dates).toEqual(["1902", bulletins[5].truth.date, bulletins[6].truth.date]);
  });

  test("a stamped report goes to review, and approving it in bulk keeps its file private", async () => {
    const items = await server.import("reports", {
      "s.pdf": await makeReport({ seed: 60, stamp: "CONFIDENTIAL" }).pdf(),
    });
    const { recordId, outcome } = items["s.pdf"];
    expect(outcome).toBe("NEEDS_REVIEW");
    await change(`decideRecords(selection: { ids: ["${recordId}"] }, state: APPROVED)`);
    const file = `/files/${(await record(recordId)).document.id}`;
    expect(await record(recordId, null)).toMatchObject({ filesPublic: false, document: null });
    for (const path of [file, `${file}/pages/1`]) expect((await server.fetch(path, {}, null)).status).toBe(404);
    const part = await server.fetch(file, { headers: { range: "bytes=0-4" } });
    expect([part.status, await part.text()]).toEqual([206, "%PDF-"]);
  });

  test("a rescan is offered as a duplicate, and its old id leads to the merged record", async () => {
    const items = await server.import("reports", {
      "rescan.pdf": await makeReport({ seed: 1, style: "bulletin", pages: 5 }).pdf(),
    });
    const other = items["rescan.pdf"].recordId;
    const groups = await server.ask("{ duplicates { records { id } } }");
    expect(groups.map(({ records }) => records.map(({ id }) => id).sort())).toEqual([[ids[1], other]]);
    await change(`mergeRecords(keep: "${ids[1]}", other: "${other}")`);
    expect((await record(other)).id).toBe(ids[1]);
    const { nodes } = await server.ask("{ changeSets(first: 50) { nodes { id summary undoable } } }");
    expect(nodes.map(({ summary }) => summary)).not.toContain("Catalogued");
    const merge = nodes.find(({ summary }) => summary === "Merged two records");
    expect(merge.undoable).toBe(true);
    await change(`undo(id: "${merge.id}")`);
    expect((await record(other)).id).toBe(other);
    await expect(change(`undo(id: "${merge.id}")`)).rejects.toThrow(/^CONFLICT/);
  });

  test("deleting a collection leaves only tombstones", async () => {
    await server.ask('mutation { deleteCollection(slug: "reports") }');
    await server.settled();
    expect(await server.ask("{ search { total } }")).toEqual({ total: 0 });
    const answer = await server.fetch(`/oai?verb=GetRecord&metadataPrefix=oai_dc&identifier=oai:example.org:${ids[0]}`);
    expect(await answer.text()).toContain('status="deleted"');
  });
});
