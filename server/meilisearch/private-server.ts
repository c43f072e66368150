import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync } from "node:fs";
import getPort from "get-port";
import { newSecret } from "../auth/secrets.ts";
import { discardForeignData } from "./folder.ts";

// Ends Meilisearch when its standard input closes, which happens however Recto ends, `kill -9` included.
const TIED_TO_PARENT = 'exec 3<&0; (read -r _ <&3; kill -9 $$) >/dev/null 2>&1 & exec "$@"';

/** In bytes, with no unit: Meilisearch 1.5 reads `Mb` as megabytes, and current releases as megabits. */
const INDEXING_MEMORY = 512_000_000;

export interface PrivateServer {
  url: string;
  key: string;
  running(): boolean;
  /** The end of what it wrote to standard error. */
  lastWords(): string;
  stop(): Promise<void>;
}

/** Starts a Meilisearch that only this process knows the port and key of. It may not answer yet. */
export async function startPrivateServer(binary: string, folder: string): Promise<PrivateServer> {
  await discardForeignData(binary, folder);
  mkdirSync(folder, { recursive: true });
  const address = `127.0.0.1:${await getPort({ host: "127.0.0.1" })}`;
  const key = newSecret();
  const options = [
    "--no-analytics",
    "--env",
    "production",
    "--http-addr",
    address,
    "--log-level",
    "ERROR",
    "--max-indexing-memory",
    String(INDEXING_MEMORY),
  ];
  const child = spawn("/bin/sh", ["-c", TIED_TO_PARENT, "sh", binary, ...options], {
    cwd: folder,
    env: { MEILI_MASTER_KEY: key },
    detached: true,
    stdio: ["pipe", "ignore", "pipe"],
  });
  let running = true;
  let lastWords = "";
  child.stderr.on("data", (chunk: Buffer) => {
    lastWords = (lastWords + chunk.toString()).slice(-500);
  });
  // Unlike "exit", this comes after its last words.
  const exited = once(child, "close")
    .finally(() => {
      running = false;
    })
    .catch(() => {});
  return {
    url: `http://${address}`,
    key,
    running: () => running,
    lastWords: () => lastWords.trim().split("\n").at(-1) ?? "",
    async stop() {
      child.kill("SIGKILL");
      await exited;
    },
  };
}
