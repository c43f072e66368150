import { createRequire } from "node:module";
import { dirname, join } from "node:path";

// Found by the package's own name, which gives the same answer from the source and from dist/.
const root = dirname(createRequire(import.meta.url).resolve("recto/package.json"));

/** The path of something that ships with Recto. */
export function packagePath(...parts: string[]): string {
  return join(root, ...parts);
}
