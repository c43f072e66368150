import { appendFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { sumBy } from "es-toolkit";
import { newFolder, type Recto } from "../../e2e/testing/recto.ts";
import { madeUpCreators } from "../../samples/names.ts";
import { seededRandom } from "../../samples/random.ts";
import { show, timed } from "../support/figures.ts";
import { megabytesByPart, sampling } from "../support/memory.ts";
import { type Place, runOrFail, withNewRecto } from "../support/place.ts";
import { englishWords } from "../support/words.ts";

/** Linux counts a process's time in hundredths of a second. */
const TICK_MS = 10;

function madeUpEntry(number: number, publisher: string): string {
  const random = seededRandom(number);
  const fields = {
    title: `${englishWords(7, random)} ${number}`,
    author: madeUpCreators(1 + (number % 3), random).join(" and "),
    year: 1950 + (number % 70),
    publisher,
    doi: `10.5555/made-up.${number}`,
    keywords: `${englishWords(1, random)}, ${englishWords(2, random)}`,
    abstract: englishWords(100, random),
    shelf: `B ${number}`,
  };
  return `@book{key${number},\n${Object.entries(fields)
    .map(([name, text]) => `  ${name} = {${text}},\n`)
    .join("")}}\n`;
}

/** Of a server and all its children. */
function processorTime(server: Recto): number {
  const ticksOf = (pid: number): number => {
    const [user = "", system = ""] = readFileSync(`/proc/${pid}/stat`, "utf8")
      .replace(/^.*\) /s, "")
      .split(" ")
      .slice(11);
    return Number(user) + Number(system);
  };
  return TICK_MS * sumBy(server.processes(), ({ pid }) => ticksOf(pid));
}

async function measure(server: Recto, name: string, count: number, args: string[]): Promise<void> {
  const before = processorTime(server);
  const [time, samples] = await sampling(
    () => megabytesByPart(server),
    () => timed(() => runOrFail(server, ...args, "--collection", "moved")),
  );
  show(name, (1000 * count) / time, "entries a second");
  show("  the server's processor time", (processorTime(server) - before) / count, "ms an entry");
  const half = Math.ceil(samples.length / 2);
  const most = (some: typeof samples): number => Math.max(...some.map(({ all, Meilisearch }) => all - Meilisearch));
  show("  most memory in its first half, Meilisearch aside", most(samples.slice(0, half)), "MB");
  show("  in its second half", most(samples.slice(half)), "MB");
}

function savedCatalogue(count: number, publisher: string): string {
  const file = join(newFolder(), "books.bib");
  for (let number = 0; number < count; number++) appendFileSync(file, madeUpEntry(number, publisher));
  return file;
}

/** A BibTeX file of made-up books with abstracts, from the command to found. */
export function benchCatalogue(place: Place, count: number): Promise<void> {
  const older = savedCatalogue(count, "Made-up Press");
  const newer = savedCatalogue(count, "Another Press");
  return withNewRecto(place, async (server) => {
    await server.settled();
    await measure(server, `import of ${count}`, count, ["import", older, "--public"]);
    await measure(server, "the same again", count, ["import", older]);
    await measure(server, "a newer export that changes them all", count, ["import", newer]);
    await measure(server, "its undoing", count, ["undo-import"]);
  });
}
