import { deepStrictEqual } from "node:assert";
import { holdings, importUnderFire } from "../../e2e/testing/faults.ts";
import { filesOf, reports } from "../../e2e/testing/made-up/reports.ts";
import { Recto } from "../../e2e/testing/recto.ts";
import { show, timed } from "../support/figures.ts";

export async function benchFaults(kills: number): Promise<void> {
  const files = await filesOf(reports(150));
  const outcome = async (run: (server: Recto) => Promise<unknown>): Promise<object> => {
    const server = await new Recto().start();
    try {
      await server.collection("reports");
      await run(server);
      return await holdings(server);
    } finally {
      await server.stop();
    }
  };
  const calm = await outcome((server) => server.import("reports", files));
  const time = await timed(async () =>
    deepStrictEqual(await outcome((server) => importUnderFire(server, files, kills, 1)), calm),
  );
  show(`${kills} kills, and the same library as with none, in`, time / 1000, "s");
}
