import { existsSync } from "node:fs";
import { dirname, relative, resolve } from "node:path";
import type { Plugin } from "vitest/config";
import { packagePath } from "../../../extraction/package-path.ts";

/**
 * A test's imports of the source lead to `dist`, which `npm test` has just built, and Node loads them itself. Through
 * Vitest's own loader every call from one module to another is slower, and the reader takes a third longer.
 */
export const builtCode: Plugin = {
  name: "built-code",
  enforce: "pre",
  config: () => ({ test: { server: { deps: { external: [/\/dist\/.*\.js$/] } } } }),
  resolveId(path, importer) {
    if (!importer || !path.startsWith(".") || !path.endsWith(".ts")) return undefined;
    const source = relative(packagePath(), resolve(dirname(importer), path));
    // The benchmarks bring a few of these into `dist`, where they are not kept up to date.
    if (source.startsWith("e2e/")) return undefined;
    const built = packagePath("dist", source.replace(/\.ts$/, ".js"));
    return existsSync(built) ? built : undefined;
  },
};
