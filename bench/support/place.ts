import { mkdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { newFolder, Recto } from "../../e2e/testing/recto.ts";
import { startPostgres } from "../../e2e/testing/services.ts";

export interface Place {
  postgres?: boolean;
  /** A folder in which the library is kept for the next run. */
  keep?: string;
}

/** The place of one of several libraries that are kept. */
export const keptAs = (place: Place, name: string): Place => ({ ...place, keep: place.keep && join(place.keep, name) });

/** Gives a library that has yet to be started, and stops it afterwards. */
export async function withRecto<Result>(
  { postgres, keep }: Place,
  use: (server: Recto) => Promise<Result>,
): Promise<Result> {
  const folderFor = (name: string): string => {
    if (!keep) return newFolder();
    mkdirSync(join(keep, name), { recursive: true });
    return resolve(keep, name);
  };
  const service = postgres ? await startPostgres(folderFor("postgres")) : undefined;
  const server = new Recto(
    { ...service?.environment, RECTO_RATE_LIMIT: "1000000" },
    folderFor(postgres ? "beside-postgres" : "library"),
  );
  try {
    return await use(server);
  } finally {
    if (server.child) await server.stop();
    await service?.stop();
  }
}

/** The same with a running library that is empty, whatever is kept. */
export function withNewRecto<Result>({ postgres }: Place, use: (server: Recto) => Promise<Result>): Promise<Result> {
  return withRecto({ postgres }, async (server) => use(await server.start()));
}

export async function runOrFail(server: Recto, ...args: string[]): Promise<void> {
  const { status, err } = await server.run(...args);
  if (status !== 0) throw new Error(err);
}
