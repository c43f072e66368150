import { setFlagsFromString } from "node:v8";

/**
 * V8 optimises eagerly on other threads, taking them for spare. With every core at work they are not: that compiling
 * took a third of the time of reading a hundred PDFs, and most of it was for code that had hardly run.
 */
export function compileSparingly(): void {
  const isNode20 = process.versions.node.startsWith("20.");
  setFlagsFromString(isNode20 ? "--interrupt-budget=600000" : "--invocation-count-for-turbofan=20000");
  setFlagsFromString("--max-inlined-bytecode-size-cumulative=200");
}
