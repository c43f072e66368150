import pg, { type Pool } from "pg";
import { InputError, messageOf } from "../../extraction/input-error.ts";
import type { Log } from "../log.ts";
import { startDatabaseProcess } from "./embedded/process.ts";
import { type StatementNamer, statementNamer } from "./embedded/statements.ts";
import { startUpkeep } from "./embedded/upkeep.ts";

export interface Connection {
  kind: "pglite" | "postgresql";
  /** Shared by Prisma and pg-boss. */
  pool: Pool;
  /** Only for statements that run after the migrations: a prepared one fails if its columns change. */
  statementName: StatementNamer;
  close(): Promise<void>;
}

/** PostgreSQL if there is a URL, else PGlite in the folder. */
export function connect(place: { url: string | undefined; folder: string }, log: Log): Promise<Connection> {
  return place.url ? connectToServer(place.url, log) : connectToEmbedded(place.folder, log);
}

function createPool(config: pg.PoolConfig, log: Log): Pool {
  const pool = new pg.Pool(config);
  pool.on("error", (error) => log.warn({ err: error }, "A database connection was lost"));
  // Whoever holds the client hears of the error through its query. Unheard here, it would end the process.
  pool.on("connect", (client) => client.on("error", () => {}));
  return pool;
}

async function connectToServer(url: string, log: Log): Promise<Connection> {
  // Prisma's adapter reads and writes timestamps as UTC, whatever zone the server is in. Compiling one of our queries
  // takes longer than running it. Neither is a start-up option: PgBouncer refuses those, and the URL's replace them.
  const onConnect = (client: pg.ClientBase): Promise<unknown> => client.query("SET timezone = 'UTC'; SET jit = off");
  const pool = createPool({ connectionString: url, connectionTimeoutMillis: 30_000, onConnect }, log);
  try {
    await pool.query("SELECT 1");
  } catch (error) {
    await pool.end();
    const cause = error instanceof AggregateError ? error.errors[0] : error;
    throw new InputError("DATABASE", `The database of DATABASE_URL cannot be reached: ${messageOf(cause)}`);
  }
  // Nothing is prepared: another server may migrate this database while these connections are open.
  return { kind: "postgresql", pool, statementName: () => undefined, close: () => pool.end() };
}

async function connectToEmbedded(folder: string, log: Log): Promise<Connection> {
  const child = await startDatabaseProcess(folder, log);
  // PGlite is one session: several connections would mix up each other's statements and locks.
  const pool = createPool(
    {
      host: child.host,
      port: 5432,
      user: "postgres",
      database: "postgres",
      ssl: false,
      max: 1,
      idleTimeoutMillis: 0,
      // The session outlives a connection, and the next one prepares the same names again.
      onConnect: (client) => client.query("DEALLOCATE ALL"),
    },
    log,
  );
  const upkeep = startUpkeep(pool, log, child.kill);
  return {
    kind: "pglite",
    pool,
    statementName: statementNamer(),
    async close() {
      await upkeep.stop();
      await pool.end();
      await child.stop();
    },
  };
}
