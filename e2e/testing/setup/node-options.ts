import { packagePath } from "../../../extraction/package-path.ts";

/** Before all tests. Whatever they start inherits this environment. */
export function setup(): void {
  const preload = JSON.stringify(packagePath("e2e/testing/setup/short-lived.cjs"));
  process.env.NODE_OPTIONS = `${process.env.NODE_OPTIONS ?? ""} --require ${preload}`;
  // No test leaves this machine, and each process would read all of these certificates as it starts.
  delete process.env.NODE_EXTRA_CA_CERTS;
}
