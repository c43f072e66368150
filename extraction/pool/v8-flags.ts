// Every V8 flag that Recto sets, with what it saves. None changes what the code does.
import { setFlagsFromString } from "node:v8";

/**
 * Node 20 optimises eagerly on other threads, taking them for spare. With every core at work they are not, and reading a
 * hundred PDFs takes two fifths more processor time. Node 24 gains nothing from such flags, so this can go with Node 20.
 */
export function compileSparingly(): void {
  if (!process.versions.node.startsWith("20.")) return;
  setFlagsFromString("--interrupt-budget=600000");
  setFlagsFromString("--max-inlined-bytecode-size-cumulative=200");
}

/** Most of PGlite runs too seldom to be worth optimising. Without this, a start takes a fifth more processor time. */
export function compileWasmSparingly(): void {
  setFlagsFromString("--wasm-tiering-budget=40000000");
}

/** On a machine with much memory, V8 lets garbage grow far. Without this, the server holds a fifth more during an import. */
export function collectGarbageEarly(): void {
  setFlagsFromString("--heap-growing-percent=40");
}
