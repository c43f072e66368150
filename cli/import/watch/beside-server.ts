import { type ChildProcess, fork } from "node:child_process";
import { once } from "node:events";
import { resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { InputError } from "../../../extraction/input-error.ts";
import { packagePath } from "../../../extraction/package-path.ts";
import type { ServerNote } from "../../library/place.ts";
import { checkApart } from "./apart.ts";

const OPTIONS = ["attachments", "folder-records", "top-folders", "public", "approve", "no-catalogues"];
const RESTART_MS = 60_000;
const STOP_MS = 5000;

const badSetting = (message: string): InputError => new InputError("BAD_SETTING", `The setting ${message}.`);

/** The arguments of the `recto import` that the settings ask for, if they ask for one. */
export function watchArguments(environment: NodeJS.ProcessEnv, dataFolder: string): string[] | undefined {
  const { RECTO_WATCH: folder, RECTO_WATCH_COLLECTION: slug, RECTO_WATCH_EVERY: every } = environment;
  if (!folder) return undefined;
  if (!slug || !/^[a-z0-9][a-z0-9_-]{0,63}$/.test(slug))
    throw badSetting('RECTO_WATCH needs a slug in RECTO_WATCH_COLLECTION, such as "inbox"');
  if (every && !/^[1-9]\d{0,5}$/.test(every)) throw badSetting("RECTO_WATCH_EVERY must be a number of seconds, from 1");
  const options = (environment.RECTO_WATCH_OPTIONS ?? "")
    .split(/[\s,]+/)
    .filter(Boolean)
    .map((option) => option.replace(/^--/, ""));
  const unknown = options.find((option) => !OPTIONS.includes(option));
  if (unknown) throw badSetting(`RECTO_WATCH_OPTIONS has "${unknown}", and takes only ${OPTIONS.join(", ")}`);
  checkApart(resolve(folder), dataFolder);
  const flags = [...options.map((option) => `--${option}`), ...(every ? ["--every", every] : [])];
  return ["import", resolve(folder), "--watch", "--collection", slug, ...flags];
}

/** Runs the watcher in a process of its own, so that a share which hangs cannot hang the server. */
export function watchBeside({ url, token }: ServerNote, args: string[]): { stop(): Promise<void> } {
  let child: ChildProcess;
  let restart: NodeJS.Timeout | undefined;
  function start(): void {
    // Out of the reach of Ctrl-C, since it has a last report to make before the server goes.
    child = fork(packagePath("bin/recto.js"), [...args, "--url", url], {
      detached: true,
      env: { ...process.env, RECTO_TOKEN: token },
      stdio: ["ignore", "ignore", "inherit", "ipc"],
    });
    child.once("exit", () => {
      restart = setTimeout(start, RESTART_MS);
    });
  }
  start();
  return {
    async stop() {
      clearTimeout(restart);
      if (!child.connected) return;
      const exited = once(child.removeAllListeners("exit"), "exit");
      child.disconnect();
      await Promise.race([exited, sleep(STOP_MS)]);
      child.kill("SIGKILL");
    },
  };
}
