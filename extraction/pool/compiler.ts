import { setFlagsFromString } from "node:v8";

/**
 * Node 20 optimises eagerly on other threads, taking them for spare. With every core at work they are not, and reading a
 * hundred PDFs takes two fifths longer. Node 24 gains nothing from such flags, so this file can go with Node 20.
 */
export function compileSparingly(): void {
  if (!process.versions.node.startsWith("20.")) return;
  setFlagsFromString("--interrupt-budget=600000");
  setFlagsFromString("--max-inlined-bytecode-size-cumulative=200");
}
