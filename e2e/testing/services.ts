import { execFileSync, spawn } from "node:child_process";
import { randomInt } from "node:crypto";
import { once } from "node:events";
import { chownSync, existsSync, readdirSync, writeFileSync } from "node:fs";
import { createServer, request as httpRequest, type RequestListener, type Server } from "node:http";
import { type AddressInfo, connect } from "node:net";
import { delimiter, join } from "node:path";
import getPort from "get-port";
import { Client } from "minio";
import which from "which";
import { type Environment, eventually, newFolder } from "./recto.ts";

export interface Service {
  environment: Environment;
  stop(): Promise<void>;
}

/** Debian keeps PgBouncer and PostgreSQL's own programs off the PATH. */
const DEBIAN = "/usr/lib/postgresql";
const PLACES = [
  process.env.PATH,
  "/usr/sbin",
  ...(existsSync(DEBIAN) ? readdirSync(DEBIAN) : []).map((version) => `${DEBIAN}/${version}/bin`),
];

export const PROXY_ADDRESS = "127.0.0.3";

const freePort = (): Promise<number> => getPort({ host: "127.0.0.1" });

const onPath = (name: string): string | null => which.sync(name, { nothrow: true, path: PLACES.join(delimiter) });

/** Chromium's headless shell is the same engine without the windows around it, and takes a third of the work. */
export const findProgram = (name: string): string | null =>
  (name === "chromium" && onPath("chromium-headless-shell")) || onPath(name);

/** A forward proxy on loopback, which takes every request to the one site at `port`, whatever host it names. */
export async function startProxy(port: number): Promise<{ url: string; asked: string[]; stop(): Promise<void> }> {
  const asked: string[] = [];
  const { server, url, stop } = await startSite((request, response) => {
    asked.push(request.url!);
    const { pathname, search } = new URL(request.url!);
    const onward = {
      host: "127.0.0.1",
      port,
      path: pathname + search,
      method: request.method,
      headers: request.headers,
    };
    request.pipe(
      httpRequest(onward, (answer) => answer.pipe(response.writeHead(answer.statusCode!, answer.headers))).on(
        "error",
        () => response.destroy(),
      ),
    );
  });
  server.on("connect", (request, socket) => {
    asked.push(`CONNECT ${request.url}`);
    socket.end("HTTP/1.1 403 Forbidden\r\n\r\n");
  });
  return { url, asked, stop };
}

/** A web site of the test's own, on loopback. */
export async function startSite(
  answer: RequestListener,
): Promise<{ server: Server; url: string; port: number; stop(): Promise<void> }> {
  const server = createServer(answer).listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  return {
    server,
    port,
    url: `http://127.0.0.1:${port}`,
    async stop() {
      server.close().closeAllConnections();
      await once(server, "close");
    },
  };
}

function launch(
  program: string,
  args: string[],
  options: object = {},
  signal: NodeJS.Signals = "SIGKILL",
): Service["stop"] {
  const child = spawn(findProgram(program)!, args, { stdio: "ignore", cwd: "/", ...options });
  const exited = once(child, "exit");
  return async () => {
    child.kill(signal);
    await exited;
  };
}

const succeeds = (attempt: Promise<unknown>): Promise<boolean> =>
  attempt.then(
    () => true,
    () => false,
  );

/** PostgreSQL and PgBouncer refuse to run as root. */
const user = process.getuid?.() === 0 ? { uid: 65_534, gid: 65_534 } : undefined;

/** Makes a cluster in a folder that has none, and gives the flags that serve it. */
function postgresFlags(folder: string, port: number): string[] {
  if (user) chownSync(folder, user.uid, user.gid);
  const options = ["-D", folder, "-U", "recto", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync"];
  if (readdirSync(folder).length === 0) execFileSync(findProgram("initdb")!, options, { cwd: "/", ...user });
  return ["-D", folder, "-p", String(port), "-h", "127.0.0.1", "-k", folder];
}

export async function startPostgres(folder = newFolder()): Promise<Service> {
  const port = await freePort();
  const stop = launch("postgres", postgresFlags(folder, port), user, "SIGQUIT");
  return { environment: { DATABASE_URL: await databaseAt(port) }, stop };
}

/** Gives its URL. It ends with this process, however that ends, and takes its folder along. */
export async function startLastingPostgres(folder: string): Promise<string> {
  const port = await freePort();
  const untilInputCloses = '"$@" & read -r _; kill -QUIT $!; wait; rm -rf "$0"';
  const command = [findProgram("postgres")!, ...postgresFlags(folder, port), "-c", "fsync=off", "-c", "autovacuum=off"];
  launch("sh", ["-c", untilInputCloses, folder, ...command], {
    ...user,
    detached: true,
    stdio: ["pipe", "ignore", "ignore"],
  });
  // By its socket, where a statement takes less work than by TCP.
  return `${await databaseAt(port)}?host=${encodeURIComponent(folder)}`;
}

/** PgBouncer as it comes, in the mode that gives each transaction another session. */
export async function startPgBouncer(databaseUrl: string): Promise<Service> {
  const port = await freePort();
  const folder = newFolder();
  if (user) chownSync(folder, user.uid, user.gid);
  const settings = [
    "[databases]",
    `postgres = host=127.0.0.1 port=${new URL(databaseUrl).port} user=recto`,
    "[pgbouncer]",
    "listen_addr = 127.0.0.1",
    `listen_port = ${port}`,
    `unix_socket_dir = ${folder}`,
    "auth_type = any",
    "pool_mode = transaction",
    "server_round_robin = 1",
  ];
  writeFileSync(join(folder, "pgbouncer.ini"), settings.join("\n"));
  const stop = launch("pgbouncer", [join(folder, "pgbouncer.ini")], user);
  return { environment: { DATABASE_URL: await databaseAt(port) }, stop };
}

/** A real forward proxy that asks for a password. Its own connections come from `PROXY_ADDRESS`. */
export async function startTinyproxy(): Promise<Service> {
  const port = await freePort();
  const file = join(newFolder(), "tinyproxy.conf");
  writeFileSync(file, `Port ${port}\nListen 127.0.0.1\nBind ${PROXY_ADDRESS}\nBasicAuth recto made-up\n`);
  const stop = launch("tinyproxy", ["-d", "-c", file]);
  await eventually(() => succeeds(once(connect(port, "127.0.0.1").end().resume(), "connect")));
  const url = `http://recto:made-up@127.0.0.1:${port}`;
  return { environment: { HTTPS_PROXY: url, S3_PROXY: url }, stop };
}

/** Gives its URL once it answers. */
async function databaseAt(port: number): Promise<string> {
  const url = `postgresql://recto@127.0.0.1:${port}/postgres`;
  const { default: pg } = await import("pg");
  await eventually(() => {
    const client = new pg.Client(url);
    return succeeds(client.connect().then(() => client.end()));
  });
  return url;
}

export async function startMeilisearch(flags: string[] = []): Promise<Service> {
  const address = `127.0.0.1:${await freePort()}`;
  const key = "a-made-up-master-key";
  const stop = launch("meilisearch", ["--http-addr", address, "--master-key", key, "--no-analytics", ...flags], {
    cwd: newFolder(),
  });
  await eventually(() => succeeds(fetch(`http://${address}/health`)));
  return { environment: { MEILI_URL: `http://${address}`, MEILI_MASTER_KEY: key }, stop };
}

/**
 * SeaweedFS takes its eight ports over several seconds. The system meanwhile hands those of `freePort` to other tests'
 * connections, but never one below 32,768.
 */
async function lastingPort(): Promise<number> {
  const port = randomInt(20_000, 32_768);
  const probe = createServer().listen(port, "127.0.0.1");
  if (!(await succeeds(once(probe, "listening")))) return lastingPort();
  await once(probe.close(), "close");
  return port;
}

export async function startBucket(): Promise<Service> {
  const ports: Record<string, number> = {};
  for (const part of ["master", "volume", "filer", "s3"]) {
    ports[`${part}.port`] = await lastingPort();
    ports[`${part}.port.grpc`] = await lastingPort();
  }
  const accessKey = "made-up";
  const secretKey = "made-up-secret";
  const folder = newFolder();
  const flags = {
    ...ports,
    dir: folder,
    ip: "127.0.0.1",
    "ip.bind": "127.0.0.1",
    s3: true,
    // It would take the same port in each, so that only one could run at a time.
    "s3.port.iceberg": 0,
    "master.volumeSizeLimitMB": 64,
    "master.telemetry": false,
    "volume.max": 20,
  };
  const stop = launch("weed", ["server", ...Object.entries(flags).map(([name, value]) => `-${name}=${value}`)], {
    cwd: folder,
    env: { AWS_ACCESS_KEY_ID: accessKey, AWS_SECRET_ACCESS_KEY: secretKey },
  });
  const port = ports["s3.port"]!;
  const client = new Client({ endPoint: "127.0.0.1", port, useSSL: false, accessKey, secretKey, region: "us-east-1" });
  await eventually(() => succeeds(client.makeBucket("recto")), 150_000);
  return {
    environment: { S3_URL: `http://127.0.0.1:${port}/recto`, S3_ACCESS_KEY: accessKey, S3_SECRET_KEY: secretKey },
    stop,
  };
}
