import type { Answer, Recto } from "../../e2e/testing/recto.ts";
import { seededRandom } from "../../samples/random.ts";
import { quantile, show, timed } from "../support/figures.ts";
import { growLibrary } from "../support/made-up-library.ts";
import { type Place, withRecto } from "../support/place.ts";
import { englishWords } from "../support/words.ts";

const COLLECTIONS = 200;
const GROUPS = 50;
/** Half of the collections name a group, and the searcher is in half of the groups. */
const NAMED = 100;
const SEARCHES = 200;
const HOUR_MS = 3_600_000;

const SEARCH = `query($query: String) { search(query: $query, withFacets: true) {
  limited total facets { name values { value count } } hits { words passage { page text } record { id title creators date } } } }`;

/** Starts a library, and gives the made-up member who searches it. */
async function ready(server: Recto, size: number, collections: number): Promise<{ id: string; token: string }> {
  await growLibrary(server, size, collections);
  await server.start();
  await server.settled({ background: true, limitMs: HOUR_MS });
  return server.person("MEMBER");
}

async function giveRights(server: Recto, personId: string): Promise<void> {
  const groups: Answer[] = [];
  for (let at = 0; at < GROUPS; at++) {
    const input = { name: `Group ${at}`, add: at % 2 === 0 ? [personId] : [] };
    groups.push(await server.ask("mutation($input: GroupInput!) { createGroup(input: $input) { id } }", { input }));
  }
  const { nodes } = await server.ask(`{ collections(first: ${COLLECTIONS}) { nodes { slug } } }`);
  for (const [at, { slug }] of nodes.slice(-NAMED).entries()) {
    const input = { audience: "NAMED", grants: [{ groupId: groups[at % GROUPS].id, right: "READER" }] };
    await server.ask(
      "mutation($slug: String!, $input: AccessInput!) { setAccess(slug: $slug, input: $input) { slug } }",
      { slug, input },
    );
  }
  await server.settled({ limitMs: HOUR_MS });
}

/** The same records in one collection and in many. The two are asked in turns, so that other load weighs on both alike. */
export function benchRights(options: Place, size: number): Promise<void> {
  const place = { ...options, keep: undefined };
  return withRecto(place, (plain) =>
    withRecto(place, async (divided) => {
      const [one, other] = await Promise.all([ready(plain, size, 1), ready(divided, size, COLLECTIONS)]);
      await giveRights(divided, other.id);
      const inOne: number[] = [];
      const inMany: number[] = [];
      const sides = [
        { server: plain, token: one.token, times: inOne },
        { server: divided, token: other.token, times: inMany },
      ];
      const random = seededRandom(1);
      for (let run = -20; run < SEARCHES; run++) {
        const query = englishWords(1 + (run & 1), random);
        for (const { server, token, times } of run & 2 ? sides : sides.toReversed()) {
          const time = await timed(async () => {
            if ((await server.ask(SEARCH, { query }, token)).limited) throw new Error("Meilisearch is not answering.");
          });
          if (run >= 0) times.push(time);
        }
      }
      show(`a member's search of ${size} records in one collection`, quantile(inOne, 0.5), "ms");
      show(`  in ${COLLECTIONS} collections with ${GROUPS} groups`, quantile(inMany, 0.5), "ms");
      show("  the second, to the first", quantile(inMany, 0.5) / quantile(inOne, 0.5));
    }),
  );
}
