import { expect, test } from "vitest";
import { needing, useRectoProcess } from "../testing/suites.ts";
import { walk } from "./walk.ts";

// The long form is `npm run bench -- model`.
needing(["meilisearch"], "a library under random decisions and kills", () => {
  const server = useRectoProcess();
  test("shows each caller what a plain model says", { timeout: 300_000 }, async () => {
    expect((await walk(server, { seed: 1, rounds: 14, killEvery: 7 })).kills).toBe(2);
  });
});
