import { walk } from "../../e2e/model/walk.ts";
import { Recto } from "../../e2e/testing/recto.ts";
import { show } from "../support/figures.ts";

/** Each seed gets a library of its own, so that a failure can be repeated in minutes. */
const KILLS_PER_SEED = 50;

export async function benchModel(kills: number, firstSeed: number): Promise<void> {
  let left = kills;
  for (let seed = firstSeed; left > 0; seed++) {
    const server = await new Recto().start();
    try {
      const done = await walk(server, { seed, rounds: Math.min(left, KILLS_PER_SEED), killEvery: 1 });
      show(`seed ${seed} agreed with the model through ${done.acts} acts and`, done.kills, "kills");
      left -= done.kills;
    } finally {
      await server.stop();
    }
  }
}
