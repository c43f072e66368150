import { constants, setPriority } from "node:os";
import { packagePath } from "../../../extraction/package-path.ts";

/** Before all tests. Whatever they start inherits this environment. */
export function setup(): void {
  // A backlog is read at a low priority, and would starve beside the other tests unless they had the same.
  setPriority(constants.priority.PRIORITY_LOW);
  const preload = JSON.stringify(packagePath("e2e/testing/setup/short-lived.cjs"));
  process.env.NODE_OPTIONS = `${process.env.NODE_OPTIONS ?? ""} --require ${preload}`;
  // No test leaves this machine, and each process would read all of these certificates as it starts.
  delete process.env.NODE_EXTRA_CA_CERTS;
}
