import { beforeAll, describe } from "vitest";
import { newDatabase } from "./databases.ts";
import { HostedRecto } from "./hosted.ts";
import { type Environment, FEW_PROCESSES, Recto } from "./recto.ts";
import { findProgram, type Service } from "./services.ts";

/** A suite that needs programs. Without one it is skipped with the reason, but in CI that is a failure. */
export function needing(programs: string[], name: string, tests: () => void): void {
  const missing = programs.filter((program) => !findProgram(program)).join(" and ");
  if (!missing) {
    describe(name, tests);
    return;
  }
  if (process.env.CI) throw new Error(`${name}: ${missing} must be installed in CI.`);
  console.warn(`Skipped "${name}": ${missing} is not installed.`);
  describe.skip(name, tests);
}

/** Runs a service around the current suite. The settings that reach it are added to `environment`. */
export function useService(start: () => Promise<Service>, environment: Environment = {}): Environment {
  beforeAll(async () => {
    const service = await start();
    Object.assign(environment, service.environment);
    return service.stop;
  });
  return environment;
}

function use<Server extends Recto>(server: Server): Server {
  server.environment.RECTO_PROCESSES ??= FEW_PROCESSES;
  beforeAll(async () => {
    await server.start();
    return () => server.stop();
  });
  return server;
}

/** Runs a server around the current suite. */
export const useRecto = (environment: Environment = {}): HostedRecto => use(new HostedRecto(environment));

/** The same by `recto serve`, for tests of the command or of its processes. It takes seconds more. */
export const useRectoProcess = (environment: Environment = {}): Recto => use(new Recto(environment));

/** For a suite that goes back to a snapshot: PostgreSQL if that is installed, unless BOTH_DATABASES asks for PGlite. */
export function useQuickDatabase(environment: Environment = {}): Environment {
  return process.env.BOTH_DATABASES || !findProgram("initdb") ? environment : useService(newDatabase, environment);
}

export function onBothDatabases(
  programs: string[],
  name: string,
  tests: (environment: Environment) => void,
  startDatabase = newDatabase,
): void {
  needing(programs, `${name}, on PGlite`, () => tests({}));
  needing([...programs, "initdb"], `${name}, on PostgreSQL`, () => tests(useService(startDatabase)));
}

/**
 * For a long suite whose feature other tests try on PGlite. It runs on PostgreSQL, where writers really meet, if that is
 * installed. With BOTH_DATABASES set, it runs on both.
 */
export function onOneDatabase(programs: string[], name: string, tests: (environment: Environment) => void): void {
  if (process.env.BOTH_DATABASES || !findProgram("initdb")) onBothDatabases(programs, name, tests);
  else needing(programs, `${name}, on PostgreSQL`, () => tests(useService(newDatabase)));
}
