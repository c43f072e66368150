import { spawnSync } from "node:child_process";
import { appendFileSync, rmSync } from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { filesOf, reports } from "../testing/made-up/reports.ts";
import { eventually, FEW_PROCESSES, Recto } from "../testing/recto.ts";
import { needing } from "../testing/suites.ts";

const canMount =
  spawnSync("unshare", ["--map-root-user", "--mount", "mount", "-t", "tmpfs", "tmpfs", "/mnt"]).status === 0;

needing(["meilisearch"], "a full disk", () => {
  test.skipIf(!canMount && !process.env.CI)(
    "is named, loses nothing, and a retry works once there is room",
    { timeout: 300_000 },
    async () => {
      const server = Object.assign(new Recto({ RECTO_PROCESSES: FEW_PROCESSES }), { disk: "300m" });
      onTestFinished(() => server.stop());
      await server.start();
      await server.collection("reports");
      const [first, during, refused] = await Promise.all([0, 10, 20].map((seed) => filesOf(reports(3, { seed }))));
      const [{ recordId }] = Object.values(await server.import("reports", first));

      const id = await server.upload("reports", during);
      expect(() => {
        for (;;) appendFileSync(server.path("ballast"), Buffer.alloc(2 ** 22));
      }).toThrow(/ENOSPC/);
      await expect(server.upload("reports", refused)).rejects.toThrow("disk is full");
      // Until the database needs another page, it can still write.
      const longer = (at) => ({
        abstract: [Array.from({ length: 1500 }, (_, word) => (word * at).toString(36)).join(" ")],
      });
      let [edits, failure] = [0, ""];
      while (!failure)
        await server.edit(recordId, longer(edits + 1)).then(
          () => edits++,
          (error) => (failure = error.message),
        );
      expect(failure).toContain("disk is full");

      rmSync(server.path("ballast"));
      await eventually(() => server.import("reports", refused).catch(() => undefined));
      await server.ask(`mutation { retryImport(id: "${id}") { id } }`);
      await server.settled();
      expect(await server.ask("{ status { records failed } }")).toEqual({ records: 9, failed: 0 });
      expect(await server.ask("{ search { total limited } }")).toEqual({ total: 9, limited: false });
      const { abstract } = await server.ask(`{ record(id: "${recordId}") { abstract } }`);
      expect(abstract === longer(edits).abstract[0]).toBe(edits > 0);
      expect((await server.ask("{ verifyOriginals { damaged { name } } }")).damaged).toEqual([]);
    },
  );
});
