import workerpool from "workerpool";
import { watchMemory } from "./memory.ts";
import { yieldToServer } from "./priority.ts";
import { tasks } from "./tasks.ts";
import { compileSparingly } from "./v8-flags.ts";

if (process.argv.includes("--yields")) yieldToServer();
compileSparingly();
watchMemory();
process.on("disconnect", () => process.exit());
workerpool.worker({ ...tasks });
