import { fork } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Readable } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import { Agent, type Dispatcher, request } from "undici";
import { hasCode, InputError, messageOf } from "../../extraction/input-error.ts";
import { packagePath } from "../../extraction/package-path.ts";
import { readJson } from "../../server/storage/data-folder.ts";
import { dataFolderOf, locateLibrary, type ServerNote, takeFolder } from "./place.ts";

export interface Where {
  data?: string;
  url?: string;
}

/** A stretch of one of the API's lists. */
export interface Connection<Row> {
  nodes: Row[];
  pageInfo: { hasNextPage: boolean; endCursor: string };
}

/** A library's API, on this machine or another. */
export class Client {
  readonly url: string;
  readonly #token: string | undefined;
  // A backup, or the unpacking of a zip, may be silent for long.
  readonly #dispatcher = new Agent({ headersTimeout: 0, bodyTimeout: 0 });

  constructor(url: string, token: string | undefined) {
    this.url = url.replace(/\/+$/, "");
    this.#token = token;
  }

  async send(
    path: string,
    body?: string | Readable,
    type = "application/octet-stream",
  ): Promise<Dispatcher.ResponseData["body"]> {
    const headers = {
      ...(this.#token && { authorization: `Bearer ${this.#token}` }),
      ...(body !== undefined && { "content-type": type }),
    };
    const response = await request(this.url + path, {
      method: body === undefined ? "GET" : "POST",
      headers,
      body,
      dispatcher: this.#dispatcher,
    }).catch((error: unknown) => {
      throw new InputError("UNREACHABLE", `The library at ${this.url} cannot be reached: ${messageOf(error)}`);
    });
    if (response.statusCode < 300) return response.body;
    throw (
      errorIn(await response.body.json().catch(() => ({}))) ??
      new InputError("UNREACHABLE", `${this.url} answered with status ${response.statusCode}.`)
    );
  }

  /** Asks for one field, and gives its value. */
  async ask<Value>(query: string, variables: object = {}): Promise<Value> {
    const answer = await (await this.send("/graphql", JSON.stringify({ query, variables }), "application/json")).json();
    const error = errorIn(answer);
    if (error) throw error;
    return Object.values((answer as { data: object }).data)[0];
  }

  /** `declared` is the id that the library gave the file when it was told of it. */
  async upload(
    importId: string,
    { name, declared = "" }: { name: string; declared?: string },
    bytes: Readable,
  ): Promise<void> {
    const answer = await this.send(`/files?${new URLSearchParams({ import: importId, name, declared })}`, bytes);
    await answer.dump();
  }

  close(): Promise<void> {
    return this.#dispatcher.destroy();
  }
}

/** For `catch`: a library of an older release lacks what was asked for, and the command does without. */
export function unlessOlder(error: unknown): undefined {
  if (!hasCode(error, "GRAPHQL_VALIDATION_FAILED")) throw error;
}

function errorIn(answer: unknown): InputError | undefined {
  const [first] = (answer as { errors?: { message: string; extensions?: { code?: string } }[] }).errors ?? [];
  return first && new InputError(first.extensions?.code ?? "INTERNAL", first.message);
}

/** Runs a command against the library at `--url`, the server on the data folder, or a temporary one. */
export async function withLibrary<Result>(
  where: Where & { creates?: boolean },
  use: (client: Client) => Promise<Result>,
): Promise<Result> {
  const { client, release } = where.url
    ? { client: new Client(where.url, process.env.RECTO_TOKEN), release: async () => {} }
    : await reachLocal(where);
  try {
    return await use(client);
  } finally {
    await client.close();
    await release();
  }
}

async function reachLocal(where: Where & { creates?: boolean }): Promise<{ client: Client; release(): Promise<void> }> {
  const root = dataFolderOf(where);
  // A misspelt folder must not be answered from a new, empty library.
  if (!where.creates && !process.env.DATABASE_URL && !existsSync(join(root, "recto.json")))
    throw new InputError("NO_LIBRARY", `There is no library in ${root}. Name its folder with --data.`);
  const { folder } = locateLibrary(where);
  let release = async (): Promise<void> => {};
  for (; ; await sleep(50)) {
    const free = takeFolder(folder);
    free?.release();
    if (free) release = await startTemporary(folder.root);
    const note = readJson<ServerNote>(folder.serverNote);
    if (note?.url === "")
      throw new InputError("IN_USE", `${folder.root} belongs to a worker. Reach the library with --url.`);
    if (!note) continue;
    const client = new Client(note.url, note.token);
    // The lease lasts until the client closes. It fails if that server is just ending, and then the folder soon comes free.
    const lease = await client.send("/lease", "").catch(() => undefined);
    if (lease) {
      lease.on("error", () => {});
      return { client, release };
    }
    await client.close();
  }
}

async function startTemporary(root: string): Promise<() => Promise<void>> {
  // Out of the reach of Ctrl-C: it ends by itself, in good order, when the command does.
  const child = fork(packagePath("dist/bundled/command/temporary.js"), [root], {
    detached: true,
    execArgv: [],
    stdio: ["ignore", "ignore", "inherit", "ipc"],
  });
  const exited = once(child, "exit");
  const [message] = await Promise.race([
    once(child, "message"),
    exited.then(([status]) => [status === 0 ? {} : { error: "The library could not be started." }]),
  ]);
  if (message.error) throw new InputError("START", message.error);
  return async () => {
    if (child.connected) child.disconnect();
    // Another command may still be using it.
    await Promise.race([exited, sleep(10_000, undefined, { ref: false })]);
    child.unref();
  };
}
