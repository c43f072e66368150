import { afterAll, beforeAll, expect, test } from "vitest";
import { startSite } from "../../e2e/testing/services.ts";
import { createFetcher } from "./fetcher.ts";
import { isPublicAddress } from "./guard.ts";

// Every name leads to this test's own server, which only one of them may reach.
const fetcher = createFetcher(
  { allowedHosts: ["allowed.test"], resolve: async () => [{ address: "127.0.0.1", family: 4 }] },
  0,
);
const asked: string[] = [];
let site;
const at = (host, path) => `http://${host}:${site.port}${path}`;
const get = (url) => fetcher.get(url, { mostBytes: 1000 });

beforeAll(async () => {
  site = await startSite(({ url, headers }, response) => {
    asked.push(`${headers.host}${url}`);
    const location = { "/away": at("other.test", "/inner"), "/figures": at("127.0.0.1", "/inner"), "/loop": "/loop" }[
      url!
    ];
    if (location) return response.writeHead(302, { location }).end();
    response.end(
      { "/robots.txt": "User-agent: *\nDisallow: /closed", "/large": "x".repeat(2000) }[url!] ?? headers["user-agent"],
    );
  });
});
afterAll(() => Promise.all([fetcher.close(), site.stop()]));

test("it names itself", async () => {
  expect((await get(at("allowed.test", "/"))).bytes.toString()).toMatch(/^Recto\//);
});

test.each([
  ["other.test", "/inner", "PRIVATE_ADDRESS"],
  ["127.0.0.1", "/inner", "PRIVATE_ADDRESS"],
  ["allowed.test", "/away", "PRIVATE_ADDRESS"],
  ["allowed.test", "/figures", "PRIVATE_ADDRESS"],
  ["allowed.test", "/closed", "ROBOTS"],
  ["allowed.test", "/large", "TOO_LARGE"],
  ["allowed.test", "/loop", "FETCH_FAILED"],
])("%s%s is refused with %s", async (host, path, code) => {
  await expect(get(at(host, path))).rejects.toMatchObject({ code });
  expect(asked.filter((one) => !one.startsWith("allowed.test") || one.endsWith("/closed"))).toEqual([]);
});

test("only http and https are fetched", async () => {
  await expect(get("data:text/plain,hello")).rejects.toMatchObject({ code: "BAD_URL" });
});

test("private, loopback and link-local addresses are told from public ones", () => {
  const addresses = ["10.1.2.3", "192.168.0.9", "169.254.7.7", "::1", "fe80::7", "::ffff:10.1.2.3", "93.184.215.14"];
  expect(addresses.filter(isPublicAddress)).toEqual(["93.184.215.14"]);
});
