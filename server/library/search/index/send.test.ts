import { Meilisearch } from "meilisearch";
import { expect, test, vi } from "vitest";
import { startMeilisearch } from "../../../../e2e/testing/services.ts";
import { needing, useService } from "../../../../e2e/testing/suites.ts";
import { Sender } from "./send.ts";

needing(["meilisearch"], "a Meilisearch that takes 10 KB at a time", () => {
  const place = useService(() => startMeilisearch(["--http-payload-size-limit", "10000"]));

  test("gets every entry, and one that is too large by itself without the words of its files", async () => {
    const index = new Meilisearch({ host: place.MEILI_URL, apiKey: place.MEILI_MASTER_KEY }).index("records");
    const log = { warn: vi.fn() };
    const sender = new Sender(index, log);
    const sizes = [900, 900, 900, 4000, 900, 900];
    for (const [at, size] of sizes.entries()) await sender.add({ id: `${at}`, words: Array(size).fill(1234) });
    await sender.finish(new AbortController().signal);
    const { results } = await index.getDocuments();
    const lengths = Object.fromEntries(results.map((entry) => [entry.id, entry.words.length]));
    expect(Object.values(lengths)).toEqual([900, 900, 900, 0, 900, 900]);
    expect(log.warn).toHaveBeenCalledExactlyOnceWith({ record: "3" }, expect.any(String));
  });
});
