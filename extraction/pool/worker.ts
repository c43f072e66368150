import workerpool from "workerpool";
import { tasks } from "./tasks.ts";

process.on("disconnect", () => process.exit());
workerpool.worker({ ...tasks });
