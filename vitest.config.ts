// The reporter needs this on Node 20.
import "core-js/actual/map/group-by.js";
import { availableParallelism } from "node:os";
import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";
import { builtCode } from "./e2e/testing/setup/built-code.ts";
import { LongestFirst } from "./e2e/testing/setup/longest-first.ts";

export default defineConfig({
  plugins: [builtCode],
  // As the pages name each other.
  resolve: { alias: { "@": fileURLToPath(new URL("app", import.meta.url)) } },
  test: {
    include: ["{app,cli,common,e2e,extraction,samples,server,workers}/**/*.test.ts"],
    globalSetup: [
      "e2e/testing/setup/temporary-folder.ts",
      "e2e/testing/setup/meilisearch.ts",
      "e2e/testing/setup/node-options.ts",
      "e2e/testing/setup/empty-database.ts",
    ],
    setupFiles: ["e2e/testing/setup/each-file.ts"],
    // A worker runs one file after another, and keeps the modules that it has loaded and compiled.
    isolate: false,
    sequence: { sequencer: LongestFirst },
    // Tests spend much of their time waiting, so there are two workers more than there are cores.
    maxWorkers: availableParallelism() + 2,
    // Generous, because no test measures time: a limit only ends a test that hangs.
    testTimeout: 240_000,
    hookTimeout: 240_000,
  },
});
