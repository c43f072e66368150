import { walk } from "../../e2e/model/walk.ts";
import { show } from "../support/figures.ts";
import { withNewRecto } from "../support/place.ts";

/** Each seed gets a library of its own, so that a failure can be repeated in minutes. */
const KILLS_PER_SEED = 50;

export async function benchModel(kills: number, firstSeed: number): Promise<void> {
  let left = kills;
  for (let seed = firstSeed; left > 0; seed++) {
    const rounds = Math.min(left, KILLS_PER_SEED);
    const done = await withNewRecto({}, (server) => walk(server, { seed, rounds, killEvery: 1 }));
    show(`seed ${seed} agreed with the model through ${done.acts} acts and`, done.kills, "kills");
    left -= done.kills;
  }
}
