import { type ChildProcess, fork } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { InputError } from "../../../extraction/input-error.ts";
import { packagePath } from "../../../extraction/package-path.ts";
import type { Log } from "../../log.ts";

const RESTART_PAUSE_MS = 200;
const STOP_LIMIT_MS = 20_000;
/** A socket's path is limited to about 100 bytes. */
const LONGEST_TEMPORARY_FOLDER = 60;

export interface DatabaseProcess {
  /** The folder of its socket, which is what PostgreSQL clients take as a host. */
  host: string;
  /** Ends a hung process. It is started again. */
  kill(): void;
  stop(): Promise<void>;
}

/** Runs PGlite on a folder, and starts it again whenever it dies. */
export async function startDatabaseProcess(folder: string, log: Log): Promise<DatabaseProcess> {
  // Only its owner can enter this folder, which matters because the socket asks for no password.
  const host = mkdtempSync(join(tmpdir().length > LONGEST_TEMPORARY_FOLDER ? "/tmp" : tmpdir(), "recto-db-"));
  let stopping = false;
  let child = launch(folder, host);

  async function keepAlive(): Promise<void> {
    while (!stopping) {
      await exited(child);
      if (!stopping) await sleep(RESTART_PAUSE_MS);
      if (stopping) return;
      log.warn({ signal: child.signalCode, status: child.exitCode }, "The database stopped and is being started again");
      child = launch(folder, host);
    }
  }

  async function stop(): Promise<void> {
    stopping = true;
    const impatient = setTimeout(() => child.kill("SIGKILL"), STOP_LIMIT_MS);
    if (child.connected) child.disconnect();
    await exited(child);
    clearTimeout(impatient);
    rmSync(host, { recursive: true, force: true });
  }

  const [message] = await Promise.race([
    once(child, "message"),
    exited(child).then(() => [{ failed: "its process ended" }]),
  ]);
  if (message !== "ready") {
    await stop();
    throw new InputError("DATABASE", `The database in ${folder} cannot be opened: ${message.failed}`);
  }
  void keepAlive();
  return { host, kill: () => void child.kill("SIGKILL"), stop };
}

function launch(folder: string, host: string): ChildProcess {
  return fork(packagePath("dist/bundled/embedded/child.js"), [folder, join(host, ".s.PGSQL.5432")], {
    // Out of the reach of the terminal's Ctrl-C: the server still needs it while it stops.
    detached: true,
    execArgv: [],
    stdio: ["ignore", "ignore", "inherit", "ipc"],
  });
}

async function exited(child: ChildProcess): Promise<void> {
  if (child.exitCode === null && child.signalCode === null) await once(child, "exit");
}
