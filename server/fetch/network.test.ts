import { expect, onTestFinished, test } from "vitest";
import { startProxy, startSite } from "../../e2e/testing/services.ts";
import { networkFailure, PassingFailure } from "./failures.ts";
import { createFetcher } from "./fetcher.ts";

const answer =
  (status, headers = {}, body = "") =>
  (response) =>
    response.writeHead(status, headers).end(body);
const drop = (response) => response.destroy();
const breakOff = (response) => response.writeHead(200, { "content-length": 99 }).write("par", () => response.destroy());

/** A site that gives each path its answers in turn, and after those the path itself. */
async function siteWith(script) {
  const asked = [];
  const site = await startSite(({ url }, response) => {
    asked.push(url);
    (script[url]?.shift() ?? answer(200, {}, url))(response);
  });
  const fetcher = createFetcher({ allowedHosts: ["127.0.0.1"] }, 0);
  onTestFinished(() => Promise.all([fetcher.close(), site.stop()]));
  const get = async (path) => (await fetcher.get(site.url + path, { mostBytes: 1000 })).bytes.toString();
  return { ...site, asked, get };
}

test.each([
  ["a dropped connection", drop],
  ["an answer that breaks off", breakOff],
  ["a 429", answer(429, { "retry-after": "0" })],
  ["a 502", answer(502)],
])("%s is tried again", async (_, failure) => {
  const { get } = await siteWith({ "/robots.txt": [failure], "/a": [failure, failure] });
  expect(await get("/a")).toBe("/a");
});

test("a time-out may pass too", () => {
  expect(networkFailure("a", new DOMException("", "TimeoutError"))).toBeInstanceOf(PassingFailure);
});

test("a 404 is not tried again, nor is a site that asks for a day's rest", async () => {
  const { get, asked } = await siteWith({ "/a": [answer(404)], "/b": [answer(503, { "retry-after": "86400" })] });
  await expect(get("/a")).rejects.toThrow(/status 404/);
  await expect(get("/b")).rejects.toThrow(/again in 86400 s/);
  expect(asked).toEqual(["/robots.txt", "/a", "/b"]);
});

test("nothing is fetched while robots.txt answers 503, and all is once it is gone", async () => {
  const { get, asked } = await siteWith({ "/robots.txt": [...Array(5).fill(answer(503)), answer(404)] });
  await expect(get("/a")).rejects.toThrow(/robots.txt answered with status 503.*tried 4 times/);
  await expect(get("/b")).rejects.toThrow(/robots.txt answered with status 503/);
  expect(asked).toEqual(Array(5).fill("/robots.txt"));
  expect(await get("/a")).toBe("/a");
});

test("a robots.txt that redirects without end is none, but one that is not HTTP allows nothing", async () => {
  const garble = (response) => response.socket.end("nonsense\r\n\r\n");
  const { get } = await siteWith({
    "/robots.txt": [garble, ...Array(6).fill(answer(302, { location: "/robots.txt" }))],
  });
  await expect(get("/a")).rejects.toThrow(/robots.txt could not be fetched/);
  expect(await get("/a")).toBe("/a");
});

test("the start of a robots.txt that is too large still holds", async () => {
  const rules = `User-agent: *\nDisallow: /a\n${"# more\n".repeat(100_000)}`;
  const { get } = await siteWith({ "/robots.txt": [answer(200, {}, rules)] });
  await expect(get("/a")).rejects.toMatchObject({ code: "ROBOTS" });
});

test.each([
  [Buffer.from("/é?q=ř"), "/%C3%A9?q=%C5%99"],
  [Buffer.from("/é", "latin1"), "/%E9"],
  [Buffer.from("/%C3%A9"), "/%C3%A9"],
])("a redirect to %s leads to %s", async (bytes, path) => {
  const { get } = await siteWith({ "/a": [answer(302, { location: bytes.toString("latin1") })] });
  expect(await get("/a")).toBe(path);
});

test("a proxy is used but for its exceptions, and is not asked for a private host", async () => {
  const site = await siteWith({});
  const proxy = await startProxy(site.port);
  const fetcher = createFetcher(
    { allowedHosts: ["far.test", "near.test"], resolve: async () => [{ address: "127.0.0.1", family: 4 }] },
    0,
    { http: proxy.url, https: proxy.url, exceptions: "near.test" },
  );
  onTestFinished(() => Promise.all([fetcher.close(), proxy.stop()]));
  const get = (url) => fetcher.get(url, { mostBytes: 1000, ignoreRobots: true });
  for (const host of ["far.test", "near.test"])
    expect((await get(`http://${host}:${site.port}/a`)).bytes.toString()).toBe("/a");
  await expect(get(`https://far.test:${site.port}/a`)).rejects.toThrow(/Proxy response \(403\)/);
  await expect(get(`http://private.test:${site.port}/a`)).rejects.toMatchObject({ code: "PRIVATE_ADDRESS" });
  expect(proxy.asked).toEqual([`http://far.test:${site.port}/a`, `CONNECT far.test:${site.port}`]);
});
