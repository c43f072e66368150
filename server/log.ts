import { type Level, type Logger, pino } from "pino";

export type Log = Logger;

/** JSON lines on standard error, since standard output is for results. */
export function createLog(level: Level | "silent"): Log {
  return pino(
    {
      level,
      base: null,
      timestamp: pino.stdTimeFunctions.isoTime,
      formatters: { level: (label) => ({ level: label }) },
    },
    pino.destination({ fd: 2, sync: true }),
  );
}
