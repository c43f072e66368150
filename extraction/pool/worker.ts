import { getPriority, setPriority } from "node:os";
import workerpool from "workerpool";
import { compileSparingly } from "./compiler.ts";
import { watchMemory } from "./memory.ts";
import { tasks } from "./tasks.ts";

/** Readers come first: a search must not wait for a core behind an import. */
const YIELDING = 10;
const LOWEST_PRIORITY = 19;

if (process.argv.includes("--yields")) setPriority(Math.min(LOWEST_PRIORITY, getPriority() + YIELDING));
compileSparingly();
watchMemory();
process.on("disconnect", () => process.exit());
workerpool.worker({ ...tasks });
