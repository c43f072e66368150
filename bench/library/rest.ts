import type { Recto } from "../../e2e/testing/recto.ts";
import { get, quantile, show, showSeconds, timed } from "../support/figures.ts";
import { megabytes, residentMegabytes } from "../support/memory.ts";
import { type Place, withNewRecto } from "../support/place.ts";

const STARTS = 3;

/** Restarts a running library, and weighs it once it has shown a page and has nothing left to do. */
export async function measureRest(server: Recto): Promise<void> {
  const starts: number[] = [];
  while (starts.length < STARTS) {
    await server.stop();
    starts.push(await timed(() => server.start()));
  }
  showSeconds("start, median", quantile(starts, 0.5));
  await server.settled();
  await get(server, "/search");
  show("memory at rest", megabytes(server), "MB");
  show("  with mapped files", residentMegabytes(server), "MB");
}

/** With the samples alone. `library` measures the same with many records. */
export function benchRest(place: Place): Promise<void> {
  return withNewRecto(place, async (server) => {
    await server.ask("mutation { loadSamples { id } }");
    await server.settled({ background: true });
    await measureRest(server);
  });
}
