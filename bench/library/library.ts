import type { Recto } from "../../e2e/testing/recto.ts";
import { show, showSeconds, timed } from "../support/figures.ts";
import { growLibrary } from "../support/made-up-library.ts";
import { megabytes } from "../support/memory.ts";
import { keptAs, type Place, withRecto } from "../support/place.ts";
import { measureExchange } from "./exchange.ts";
import { measureImport } from "./import.ts";
import { measureRest } from "./rest.ts";
import { HOURS_MS } from "./search.ts";
import { measureCrowd, measureReview, measureScripts, measureViews } from "./views.ts";

async function build(server: Recto, size: number): Promise<void> {
  showSeconds("generating them", await timed(() => growLibrary(server, size)));
  await server.start();
  // A kept library has the last run's import, whose classes would be taught by the approvals that are timed here.
  if (await server.ask('{ collection(slug: "imported") { slug } }'))
    await server.ask('mutation { deleteCollection(slug: "imported") }');
  for (const { id } of await server.ask("{ deletedCollections { id } }"))
    await server.ask(`mutation { purgeCollection(id: "${id}") }`);
  showSeconds("indexing them", await timed(() => server.settled({ background: true, limitMs: HOURS_MS })));
  await measureRest(server);
  await measureScripts(server);
}

async function editAndFind(server: Recto): Promise<void> {
  const [{ id }] = (await server.ask("{ records(first: 1) { nodes { id } } }")).nodes;
  await server.edit(id, { title: [`Edited at ${Date.now()}`] });
  await server.settled();
}

/** Gives the time of an import into the largest. */
export async function benchLibrary(place: Place, sizes: number[], files: number): Promise<number | undefined> {
  let smallest: Map<string, number> | undefined;
  for (const size of sizes) {
    console.log(` ${size} records`);
    const full = await withRecto(keptAs(place, String(size)), async (server) => {
      await build(server, size);
      const views = await measureViews(server);
      for (const [name, time] of views) {
        const before = smallest?.get(name);
        if (before) show(`${name}, to ${sizes[0]} records`, time / before);
      }
      smallest ??= views;
      if (size !== sizes.at(-1)) return undefined;
      await measureExchange(server);
      await measureCrowd(server);
      await measureReview(server);
      await server.settled();
      show("memory after all that", megabytes(server), "MB");
      showSeconds("an edit, until it is found", await timed(() => editAndFind(server)));
      return measureImport(server, files);
    });
    if (full) return full.time;
  }
  return undefined;
}
