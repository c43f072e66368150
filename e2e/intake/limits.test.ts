import { request } from "node:http";
import { zipSync } from "fflate";
import { beforeAll, expect, test } from "vitest";
import { useRectoProcess } from "../testing/suites.ts";

// With a small heap, so that a refusal which first reads everything would end the server.
const server = useRectoProcess({
  RECTO_MEILISEARCH: "off",
  RECTO_RATE_LIMIT: "3",
  NODE_OPTIONS: "--max-old-space-size=256",
});
beforeAll(() => server.collection("files"));

test("a zip that swells, and a page that is too large or too deep, each fail with their limit", async () => {
  const items = await server.import("files", {
    "swelling.zip": zipSync({ "zeros.pdf": new Uint8Array(101 * 2 ** 20) }, { level: 1 }),
    "large.html": `<html><p>${"words ".repeat(4_000_000)}`,
    "deep.html": `<html>${"<div>".repeat(50_000)}`,
  });
  expect(items).toMatchObject({
    "swelling.zip": { failure: expect.stringContaining("100 times") },
    "large.html": { failure: expect.stringContaining("20 MB") },
    "deep.html": { failure: expect.stringMatching(/1,?000/) },
  });
});

test("an upload that is too large is refused before it is sent", async () => {
  const headers = { authorization: `Bearer ${server.token}`, "content-length": 5 * 2 ** 30 };
  const upload = request(`${server.url}/files?import=any&name=large.pdf`, { method: "POST", headers });
  const status = await new Promise((resolve) =>
    upload.on("response", ({ statusCode }) => resolve(statusCode)).flushHeaders(),
  );
  upload.on("error", () => {}).destroy();
  expect(status).toBe(413);
});

test("past the request rate, a visitor gets 429 and a harvester 503, with when to come back", async () => {
  for (let asked = 0; asked < 3; asked++) expect((await server.fetch("/robots.txt", {}, null)).status).toBe(200);
  expect((await server.fetch("/robots.txt", {}, null)).status).toBe(429);
  const { status, headers } = await server.fetch("/oai?verb=Identify", {}, null);
  expect([status, headers.get("retry-after")]).toEqual([503, expect.stringMatching(/^\d+$/)]);
});
