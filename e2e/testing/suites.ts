import { beforeAll, describe } from "vitest";
import { type Environment, FEW_PROCESSES, Recto } from "./recto.ts";
import { findProgram, type Service, startPostgres } from "./services.ts";

/** A suite that needs programs. Without one it is skipped with the reason, but in CI that is a failure. */
export function needing(programs: string[], name: string, tests: () => void): void {
  const missing = programs.filter((program) => !findProgram(program)).join(" and ");
  if (!missing) return void describe(name, tests);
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

/** Runs a server around the current suite. */
export function useRecto(environment: Environment = {}): Recto {
  environment.RECTO_PROCESSES ??= FEW_PROCESSES;
  const server = new Recto(environment);
  beforeAll(async () => {
    await server.start();
    return () => server.stop();
  });
  return server;
}

export function onBothDatabases(programs: string[], name: string, tests: (environment: Environment) => void): void {
  needing(programs, `${name}, on PGlite`, () => tests({}));
  needing([...programs, "initdb"], `${name}, on PostgreSQL`, () => tests(useService(startPostgres)));
}

/**
 * For a long suite whose feature other tests try on PGlite. It runs on PostgreSQL, where writers really meet, if that is
 * installed. With BOTH_DATABASES set, it runs on both.
 */
export function onOneDatabase(programs: string[], name: string, tests: (environment: Environment) => void): void {
  if (process.env.BOTH_DATABASES || !findProgram("initdb")) onBothDatabases(programs, name, tests);
  else needing(programs, `${name}, on PostgreSQL`, () => tests(useService(startPostgres)));
}
