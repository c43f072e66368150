// Loaded first by every Node process of the tests. Hundreds of them live for seconds, on cores that are all busy, so
// what V8 invests in a long life is never paid back. None of this changes what the code does.
const { setFlagsFromString } = require("node:v8");
const { isMainThread } = require("node:worker_threads");

const FLAGS = [
  // Only WebAssembly that runs for long, as OCR does, is worth compiling a second time.
  "--wasm-tiering-budget=1000000000",
  // Starting up makes little garbage, and is over before a heap that grows by steps has its size.
  "--semi-space-growth-factor=16",
  "--no-flush-bytecode",
  // Collecting garbage on other threads, or a little at a time, shortens pauses and takes more work in all.
  "--no-parallel-scavenge",
  "--no-incremental-marking",
];
// It sets a budget of its own, for a library that runs for weeks.
const DATABASE_FLAGS = ["--no-wasm-dynamic-tiering", "--no-wasm-tier-up"];

if (isMainThread) {
  const isDatabase = process.argv[1]?.endsWith("embedded/child.js");
  for (const flag of isDatabase ? [...FLAGS, ...DATABASE_FLAGS] : FLAGS) setFlagsFromString(flag);
}
