import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, readFileSync, rmSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { join } from "node:path";
import { promisify } from "node:util";
import { newSecret } from "../auth/secrets.ts";

// Ends Meilisearch when its standard input closes, which happens however Recto ends, `kill -9` included.
const TIED_TO_PARENT = 'exec 3<&0; (read -r _ <&3; kill -9 $$) >/dev/null 2>&1 & exec "$@"';

export interface PrivateServer {
  url: string;
  key: string;
  running(): boolean;
  /** The end of what it wrote to standard error. */
  lastWords(): string;
  stop(): Promise<void>;
}

export async function freePort(): Promise<number> {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address() as AddressInfo;
  await promisify(probe.close.bind(probe))();
  return port;
}

/** An index opens only in the version that wrote it. It can be rebuilt, so another version's is thrown away. */
async function discardForeignIndex(binary: string, folder: string): Promise<void> {
  const versionFile = join(folder, "data.ms", "VERSION");
  if (!existsSync(versionFile)) return;
  const { stdout } = await promisify(execFile)(binary, ["--version"]);
  if (!stdout.trim().endsWith(` ${readFileSync(versionFile, "utf8").trim()}`)) rmSync(folder, { recursive: true });
}

/** Starts a Meilisearch that only this process knows the port and key of. It may not answer yet. */
export async function startPrivateServer(binary: string, folder: string): Promise<PrivateServer> {
  await discardForeignIndex(binary, folder);
  mkdirSync(folder, { recursive: true });
  const [address, key] = [`127.0.0.1:${await freePort()}`, newSecret()];
  const options = [
    "--no-analytics",
    "--env",
    "production",
    "--http-addr",
    address,
    "--log-level",
    "ERROR",
    "--max-indexing-memory",
    "512Mb",
  ];
  const child = spawn("/bin/sh", ["-c", TIED_TO_PARENT, "sh", binary, ...options], {
    cwd: folder,
    env: { MEILI_MASTER_KEY: key },
    detached: true,
    stdio: ["pipe", "ignore", "pipe"],
  });
  let [running, lastWords] = [true, ""];
  child.stderr.on("data", (chunk: Buffer) => (lastWords = (lastWords + chunk.toString()).slice(-500)));
  const exited = once(child, "exit")
    .finally(() => (running = false))
    .catch(() => {});
  return {
    url: `http://${address}`,
    key,
    running: () => running,
    lastWords: () => lastWords.trim().split("\n").at(-1) ?? "",
    async stop() {
      child.stdin.destroy();
      await exited;
    },
  };
}
