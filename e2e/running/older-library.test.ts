import { dirname } from "node:path";
import { buffer } from "node:stream/consumers";
import { beforeAll, describe, expect, test } from "vitest";
import { reports, saved } from "../testing/made-up/reports.ts";
import { recto } from "../testing/recto.ts";
import { startSite } from "../testing/services.ts";
import { useQuickDatabase, useRecto } from "../testing/suites.ts";

/** What the commands use, and the first release's API lacks. */
const NEWER = /\b(declareFiles|omissions|encoding|teach|lessons|inReview)(?=[(:]| [{}])/g;

describe("a library of the first release, at --url", () => {
  const server = useRecto(useQuickDatabase({ RECTO_MEILISEARCH: "off" }));
  let run;
  beforeAll(async () => {
    // The newer names are misspelt on their way, and so are refused as unknown.
    const older = await startSite(async (request, response) => {
      const bytes = await buffer(request);
      const body = request.url === "/graphql" ? bytes.toString().replace(NEWER, "unknown_$1") : bytes;
      const headers = { "content-type": request.headers["content-type"] };
      const answer = await server.fetch(request.url, { method: "POST", headers, body });
      response.writeHead(answer.status).end(await answer.text());
    });
    run = (...args) => recto([...args, "--url", older.url]);
    return older.stop;
  });

  test("takes a folder, of which the command names what it passes over, and then a spreadsheet", async () => {
    const [file] = saved({ "a.pdf": await reports(1)[0].pdf(), "notes.dat": "Notes" });
    const imported = await run("import", dirname(file), "--collection", "reports", "--json");
    expect([imported.status, ...imported.lines()]).toMatchObject([
      0,
      { id: expect.any(String) },
      { outcome: "passed over" },
    ]);
    const [sheet] = saved({ "sheet.csv": "file,title\na.pdf,Tides\n" });
    expect((await run("update", sheet, "--apply")).out).toMatch(/1 of 1 rows were applied/);
  });

  test("approves an import of which it skips a record", async () => {
    const [file] = saved({ "held.pdf": await reports(2)[1].pdf() });
    const [{ id }] = (await run("import", file, "--collection", "held", "--json")).lines();
    await server.ask(`mutation { editRecord(id: "${id}", state: NEEDS_REVIEW) { id } }`);
    const { status, err } = await run("import", file, "--collection", "held", "--approve");
    expect([status, err]).toEqual([0, expect.stringMatching(/Records not approved.*: 1/)]);
  });
});
