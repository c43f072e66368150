import { type ChildProcess, fork } from "node:child_process";
import { packagePath } from "../../extraction/package-path.ts";
import { CLEAN_ENVIRONMENT, Recto } from "./recto.ts";
import { withMigratedDatabase } from "./setup/empty-database.ts";

let host: ChildProcess | undefined;

function runningHost(): ChildProcess {
  if (host?.connected) return host;
  const env = { ...CLEAN_ENVIRONMENT, NODE_ENV: "production" };
  host = fork(packagePath("e2e/testing/setup/host.js"), { env, execArgv: [], silent: true });
  host.stdout?.resume();
  host.stderr?.resume();
  return host;
}

/**
 * The same server, in a process that serves one library after another. Loading and warming up the server, Next.js and
 * the reading processes takes longer than most suites do. It watches no folder.
 */
export class HostedRecto extends Recto {
  #isHosted = false;
  readonly #hear = (more: Buffer): void => {
    this.output += more;
  };

  override async start(): Promise<this> {
    withMigratedDatabase(this.data, this.environment);
    runningHost().stderr?.on("data", this.#hear);
    // Sign-ins are limited by address, for the whole process. Behind a proxy, `signIn` can give each its own.
    const environment = { ...CLEAN_ENVIRONMENT, RECTO_OAI_NAME: "example.org", RECTO_PROXIES: "1" };
    await this.#tellHost({ command: "start", environment: { ...environment, ...this.environment }, port: this.port });
    this.child = runningHost();
    this.#isHosted = true;
    return this.readAddress();
  }

  /** Until its next start it runs by `recto serve`, and so can be killed. */
  async moveToOwnProcess(): Promise<void> {
    await this.stop();
    await super.start();
  }

  override async stop(signal?: NodeJS.Signals): Promise<void> {
    if (this.child !== host) return super.stop(signal);
    if (!this.#isHosted) return;
    this.#isHosted = false;
    await this.#tellHost({ command: "stop" });
    runningHost().stderr?.off("data", this.#hear);
  }

  #tellHost(message: object): Promise<void> {
    const child = runningHost();
    return new Promise((resolve, reject) => {
      const onExit = (): void => reject(new Error(`The servers' process has ended:\n${this.output}`));
      child.once("exit", onExit).once("message", ({ failure }: { failure?: string }) => {
        child.off("exit", onExit);
        if (failure) reject(new Error(failure));
        else resolve();
      });
      child.send({ ...message, data: this.data });
    });
  }
}
