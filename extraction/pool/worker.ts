import workerpool from "workerpool";
import { compileSparingly } from "./compiler.ts";
import { watchMemory } from "./memory.ts";
import { tasks } from "./tasks.ts";

compileSparingly();
watchMemory();
process.on("disconnect", () => process.exit());
workerpool.worker({ ...tasks });
