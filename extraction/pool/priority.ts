import { constants, getPriority, setPriority } from "node:os";

/**
 * At 0, the slowest searches during an import take two fifths longer. At 10, a process gets a tenth of a core beside a busy program,
 * and imports starve. At 5 it gets a quarter.
 */
const NICENESS = 5;

/** Lets the server and the database have a core before this process. */
export function yieldToServer(): void {
  setPriority(Math.min(constants.priority.PRIORITY_LOW, getPriority() + NICENESS));
}
