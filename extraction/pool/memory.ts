import { Worker } from "node:worker_threads";

/** All that a process may hold. A limit on the heap alone would miss inflated streams and images. */
export const MEMORY_LIMIT_MB = 1000;
/** By which a process that went past it ends. */
export const MEMORY_SIGNAL = "SIGUSR2";

/** On a thread of its own, since the work never pauses for a timer. */
export function watchMemory(): void {
  const watch = `setInterval(() => {
    if (process.memoryUsage.rss() > ${MEMORY_LIMIT_MB} * 2 ** 20) process.kill(process.pid, "${MEMORY_SIGNAL}");
  }, 50)`;
  new Worker(watch, { eval: true, execArgv: [] }).unref();
}
