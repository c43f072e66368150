import { range } from "es-toolkit";
import type { Recto } from "../../e2e/testing/recto.ts";

export function show(name: string, value: number, unit = ""): void {
  console.log(`  ${name.padEnd(58)} ${String(Number(value.toPrecision(3))).padStart(8)} ${unit}`);
}

export const showSeconds = (name: string, ms: number): void => show(name, ms / 1000, "s");

/** In milliseconds. */
export async function timed(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

export const quantile = (times: number[], share: number): number =>
  times.toSorted((a, b) => a - b)[Math.ceil(share * times.length) - 1] ?? NaN;

/** The time of a run on each input but the first, which warms up. */
export async function timesOver<Input>(inputs: Input[], work: (input: Input) => unknown): Promise<number[]> {
  const times: number[] = [];
  for (const input of inputs) times.push(await timed(() => work(input)));
  return times.slice(1);
}

/** The times of some runs, after one to warm up. */
export const timesOf = (runs: number, work: (run: number) => unknown): Promise<number[]> =>
  timesOver(range(runs + 1), work);

export const medianTime = async (runs: number, work: () => unknown): Promise<number> =>
  quantile(await timesOf(runs, work), 0.5);

/** As a visitor. */
export async function get(server: Recto, path: string): Promise<string> {
  const response = await server.fetch(path, {}, null);
  if (!response.ok) throw new Error(`${path} answered ${response.status}`);
  return response.text();
}

/** A visitor's hits, as the search page asks for them. */
export const hits = (server: Recto, query: string, sort?: string): Promise<{ totalIsExact: boolean }> =>
  server.ask(
    `query($query: String, $sort: String) { search(query: $query, sort: $sort) {
      total totalIsExact hits { terms passage { page text } record { id title creators date } } } }`,
    { query, sort },
    null,
  );

/** The facets that follow them. */
export const facets = (server: Recto, query: string): Promise<unknown> =>
  server.ask(
    "query($query: String) { search(query: $query, first: 0, withFacets: true) { facets { name values { value count } } } }",
    { query },
    null,
  );

/** Both in one request. */
export const search = (server: Recto, query: string): Promise<unknown> =>
  server.ask(
    `query($query: String) { search(query: $query, withFacets: true) {
      total facets { name values { value count } } hits { words passage { page text } record { id title creators date } } } }`,
    { query },
    null,
  );
