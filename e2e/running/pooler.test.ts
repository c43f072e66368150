import pg from "pg";
import { beforeAll, expect, test } from "vitest";
import { connect } from "../../server/database/connect.ts";
import { createLog } from "../../server/log.ts";
import { startPgBouncer, startPostgres } from "../testing/services.ts";
import { needing, useRecto, useService } from "../testing/suites.ts";

needing(["initdb", "pgbouncer"], "behind PgBouncer, on a database that is not in UTC", () => {
  const direct = useService(startPostgres);
  const sql = async (text) => {
    const client = new pg.Client(direct.DATABASE_URL);
    await client.connect();
    return (await client.query(text).finally(() => client.end())).rows;
  };
  beforeAll(async () => {
    await sql("ALTER DATABASE postgres SET timezone = 'Asia/Tokyo'");
  });
  const server = useRecto(useService(() => startPgBouncer(direct.DATABASE_URL), { RECTO_MEILISEARCH: "off" }));

  test("the library starts, leaves no lock behind, and runs its jobs", async () => {
    expect(await sql("SELECT objid FROM pg_locks WHERE locktype = 'advisory' AND objid = 72707369")).toEqual([]);
    await server.collection("pooled");
    const id = await server.create("pooled", { title: ["Pooled"] });
    await server.ask(`mutation { decideRecords(selection: { ids: ["${id}"] }, state: WITHDRAWN) { id } }`);
    await server.settled();
    expect(await server.ask(`{ record(id: "${id}") { state } }`)).toEqual({ state: "WITHDRAWN" });
  });

  test("its responseDate is in UTC", async () => {
    const before = new Date().setMilliseconds(0);
    const [, date] = /<responseDate>(.*?)</.exec(await (await server.fetch("/oai?verb=Identify")).text());
    expect(Date.parse(date)).toBeGreaterThanOrEqual(before);
    expect(Date.parse(date)).toBeLessThanOrEqual(Date.now());
  });

  test("the options of a URL are kept, and so is UTC", async () => {
    const url = `${direct.DATABASE_URL}?options=${encodeURIComponent("-c work_mem=7MB")}`;
    const { pool, close } = await connect({ url, folder: "" }, createLog("silent"));
    const { rows } = await pool.query(
      "SELECT current_setting('work_mem') AS memory, current_setting('timezone') AS zone",
    );
    await close();
    expect(rows).toEqual([{ memory: "7MB", zone: "UTC" }]);
  });

  test("a session that is used is renewed, in the browser too, and once a day", async () => {
    const { cookie } = await server.person("MEMBER");
    const cookiesFrom = async (path) =>
      (await server.fetch(path, { headers: { cookie } }, null)).headers.getSetCookie();
    for (const path of ["/search", "/export/csv"]) {
      await sql(`UPDATE "Session" SET "expiresAt" = now() + interval '1 day'`);
      expect(await cookiesFrom(path)).toEqual([expect.stringContaining(`${cookie}; Max-Age=604800`)]);
      expect(await cookiesFrom(path)).toEqual([]);
    }
  });
});
