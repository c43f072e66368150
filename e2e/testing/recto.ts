import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { packagePath } from "../../extraction/package-path.ts";
import { type Process, processesFrom } from "./processes.ts";
import { withMigratedDatabase } from "./setup/empty-database.ts";

export type Environment = Record<string, string>;
// oxlint-disable-next-line typescript/no-explicit-any -- an answer has whatever shape its query asks for
export type Answer = any;

export const PASSWORD = "a made-up password";
/** Each reading process takes seconds to start, and the other suites keep the cores busy anyway. */
export const FEW_PROCESSES = "1";
const COMMAND = packagePath("bin/recto.js");
/** No setting of the machine's own library may reach one that a test fills and deletes. */
export const CLEAN_ENVIRONMENT = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) => !/^(?:RECTO_|MEILI_|S3_|OIDC_|SMTP_|DATABASE_URL|NODE_ENV|HTTPS?_PROXY)/i.test(name),
  ),
);

const folders: string[] = [];
let signIns = 0;

export function newFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), "recto-"));
  folders.push(folder);
  return folder;
}

export function removeFolders(): void {
  for (const folder of folders.splice(0)) rmSync(folder, { recursive: true, force: true, maxRetries: 10 });
}

/** Looks less and less often: asking a server twenty times a second takes a fifth of a core from what is waited for. */
export async function eventually<Value>(look: () => Promise<Value>, limitMs = 60_000): Promise<NonNullable<Value>> {
  const end = Date.now() + limitMs;
  for (let pauseMs = 60; Date.now() < end; pauseMs = Math.min(500, pauseMs * 1.4)) {
    const found = await look();
    if (found) return found;
    await sleep(pauseMs);
  }
  throw new Error(`This never came true: ${look.toString()}`);
}

/** Runs the command to its end. */
export async function recto(
  args: string[],
  environment: Environment = {},
): Promise<{ status: number; out: string; err: string; lines(): Answer[] }> {
  const child = spawn(process.execPath, [COMMAND, ...args], { env: { ...CLEAN_ENVIRONMENT, ...environment } });
  const [out, err, [status]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "exit")]);
  return { status, out, err, lines: () => JSON.parse(`[${out.trim().replaceAll("\n", ",")}]`) };
}

/** A running `recto serve` or `recto worker`, seen from outside. */
export class Recto {
  url = "";
  token = "";
  output = "";
  child!: ChildProcess;
  readonly data: string;
  readonly environment: Environment;
  /** A size, such as "200m", for a disk of its own that only it sees. This needs Linux's `unshare`. */
  disk: string | undefined;

  constructor(environment: Environment = {}, data = newFolder()) {
    this.environment = environment;
    this.data = data;
  }

  /** It comes back on the one that it had. At first, it takes any that is free. */
  protected get port(): number {
    return Number(URL.parse(this.url)?.port ?? 0);
  }

  async start(command: "serve" | "worker" = "serve"): Promise<this> {
    if (!this.disk) withMigratedDatabase(this.data, this.environment);
    const port = command === "serve" ? ["--port", String(this.port)] : [];
    const mounting = `mount -t tmpfs -o size=${this.disk} tmpfs "$0" && exec "$@"`;
    const around = this.disk ? ["unshare", "--map-root-user", "--mount", "sh", "-c", mounting, this.data] : [];
    const [program, ...args] = [...around, process.execPath, COMMAND, command, "--data", this.data, ...port];
    this.child = spawn(program!, args, {
      env: { ...CLEAN_ENVIRONMENT, RECTO_OAI_NAME: "example.org", ...this.environment },
    });
    this.output = "";
    for (const stream of [this.child.stdout!, this.child.stderr!])
      stream.on("data", (more) => {
        this.output += more;
      });
    await eventually(async () => /Recto is (?:running|working)/.test(this.output) || this.child.exitCode !== null);
    if (this.child.exitCode !== null) throw new Error(this.output);
    return this.readAddress();
  }

  protected readAddress(): this {
    ({ url: this.url, token: this.token } = JSON.parse(readFileSync(this.path("server.json"), "utf8")));
    return this;
  }

  /** A file in its data folder. */
  path(name: string): string {
    return join(this.disk ? `/proc/${this.child.pid}/root` : "", this.data, name);
  }

  async stop(signal: NodeJS.Signals = "SIGINT"): Promise<void> {
    if (this.child.exitCode !== null || this.child.signalCode !== null) return;
    this.child.kill(signal);
    await once(this.child, "exit");
  }

  processes(): Process[] {
    return processesFrom(this.child.pid!);
  }

  run(...args: string[]): ReturnType<typeof recto> {
    return recto([...args, "--data", this.data], this.environment);
  }

  /** As the folder's owner, unless given another token, or null for a visitor. */
  fetch(path: string, init: RequestInit = {}, token: string | null = this.token): Promise<Response> {
    const headers = { ...(token && { authorization: `Bearer ${token}` }), ...init.headers };
    return fetch(this.url + path, { redirect: "manual", ...init, headers });
  }

  async post(query: string, variables: object = {}, token?: string | null, headers = {}): Promise<Answer> {
    const body = JSON.stringify({ query, variables });
    const init = { method: "POST", body, headers: { "content-type": "application/json", ...headers } };
    return (await this.fetch("/graphql", init, token)).json();
  }

  /** The first field of the answer. An error is thrown, with its code first. */
  async ask(query: string, variables: object = {}, token?: string | null): Promise<Answer> {
    const { data, errors } = await this.post(query, variables, token);
    if (errors) throw new Error(`${errors[0].extensions?.code}: ${errors[0].message}`);
    return Object.values(data)[0];
  }

  async collection(slug: string, isPublic = true): Promise<void> {
    await this.ask(
      `mutation { createCollection(slug: "${slug}", input: { name: "${slug}", public: ${isPublic} }) { slug } }`,
    );
  }

  /** Gives the import's id once every file is acknowledged. */
  async upload(collection: string, files: Record<string, Uint8Array | string>): Promise<string> {
    const { id } = await this.ask(`mutation { startImport(collection: "${collection}") { id } }`);
    for (const [name, body] of Object.entries(files)) {
      const path = `/files?${new URLSearchParams({ import: id, name })}`;
      const response = await this.fetch(path, { method: "POST", body: Buffer.from(body) });
      const said = await response.text();
      if (!response.ok) throw new Error(said);
    }
    return id;
  }

  /** Imports files, waits for them, and gives what became of each, by name. */
  async import(collection: string, files: Record<string, Uint8Array | string>): Promise<Record<string, Answer>> {
    const id = await this.upload(collection, files);
    await this.settled();
    const { items } = await this.ask(
      `{ import(id: "${id}") { items(first: 200) { nodes { path outcome failure recordId } } } }`,
    );
    return Object.fromEntries(items.nodes.map((item: Answer) => [item.path, item]));
  }

  /** Waits until no job is left and search has caught up. Covers and full text count only when asked for. */
  async settled({ background = false, limitMs = 100_000 } = {}): Promise<void> {
    await eventually(async () => {
      const now = await this.ask("{ status { pending background unindexed search searchStarting } }");
      const isIndexed = !now.searchStarting && (now.search !== "meilisearch" || now.unindexed === 0);
      return now.pending === 0 && isIndexed && !(background && now.background > 0);
    }, limitMs);
  }

  async edit(id: string, values: Record<string, string[]>, more = ""): Promise<Answer> {
    return this.ask(
      `mutation($id: ID!, $fields: [FieldInput!]) { editRecord(id: $id, fields: $fields ${more}) { version } }`,
      { id, fields: fieldInputs(values) },
    );
  }

  async create(collection: string, values: Record<string, string[]>): Promise<string> {
    const query = `mutation($fields: [FieldInput!]!) { createRecord(collection: "${collection}", fields: $fields) { id } }`;
    return (await this.ask(query, { fields: fieldInputs(values) })).id;
  }

  signIn(email: string, password = PASSWORD, headers = {}): Promise<Response> {
    const init = { method: "POST", body: JSON.stringify({ email, password }) };
    signIns++;
    // From the range for examples. It counts only behind a proxy.
    const from = { "x-forwarded-for": `198.51.100.${signIns % 256}` };
    return this.fetch(
      "/auth/sign-in/email",
      { ...init, headers: { "content-type": "application/json", origin: this.url, ...from, ...headers } },
      null,
    );
  }

  join(link: string, email: string): Promise<Answer> {
    const token = new URL(link, this.url).searchParams.get("token");
    return this.ask(
      `mutation { join(token: "${token}", email: "${email}", name: "Made-up person", password: "${PASSWORD}") { id } }`,
      {},
      null,
    );
  }

  /** A made-up person, invited and signed in. */
  async person(
    role: string,
    email = `${role.toLowerCase()}@example.org`,
  ): Promise<{ id: string; cookie: string; token: string }> {
    const { id } = await this.join(await this.ask(`mutation { invite(role: ${role}) }`), email);
    const cookie = (await this.signIn(email)).headers.getSetCookie()[0]!.split(";")[0]!;
    const { data } = await this.post('mutation { createToken(name: "test") }', {}, null, { cookie });
    return { id, cookie, token: data.createToken };
  }
}

function fieldInputs(values: Record<string, string[]>): object[] {
  return Object.entries(values).map(([name, texts]) => ({ name, values: texts.map((one) => ({ text: one })) }));
}
