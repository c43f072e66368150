import workerpool from "workerpool";
import { compileSparingly } from "./compiler.ts";
import { watchMemory } from "./memory.ts";
import { yieldToServer } from "./priority.ts";
import { tasks } from "./tasks.ts";

if (process.argv.includes("--yields")) yieldToServer();
compileSparingly();
watchMemory();
process.on("disconnect", () => process.exit());
workerpool.worker({ ...tasks });
