import { deepStrictEqual } from "node:assert";
import { holdings, importUnderFire } from "../../e2e/testing/faults.ts";
import { filesOf, reports } from "../../e2e/testing/made-up/reports.ts";
import type { Recto } from "../../e2e/testing/recto.ts";
import { showSeconds, timed } from "../support/figures.ts";
import { withNewRecto } from "../support/place.ts";

export async function benchFaults(kills: number): Promise<void> {
  const files = await filesOf(reports(150));
  const outcome = (run: (server: Recto) => Promise<unknown>): Promise<object> =>
    withNewRecto({}, async (server) => {
      await server.collection("reports");
      await run(server);
      return holdings(server);
    });
  const calm = await outcome((server) => server.import("reports", files));
  const time = await timed(async () =>
    deepStrictEqual(await outcome((server) => importUnderFire(server, files, kills, 1)), calm),
  );
  showSeconds(`${kills} kills, and the same library as with none, in`, time);
}
