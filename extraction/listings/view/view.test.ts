import { load } from "cheerio";
import { expect, test } from "vitest";
import { showPage } from "./show-page.ts";
import { webLinks } from "./web-links.ts";

const saved = (html) => ({ url: "file:///site/index.html", bytes: Buffer.from(html) });

test("a shown page keeps its text and its elements' paths, and has nothing that runs or leads anywhere", async () => {
  const shown = await showPage(
    saved(`<!doctype html><meta http-equiv=refresh content="0;url=https://example.org"><link rel=preconnect href="https://example.org">
      <style>b > i { color: red }</style><body onload="go()"><script data-at="1/0">go()</script><iframe src="https://example.org"></iframe>
      <form action="https://example.org"><x-card data-at="9"><a href="https://example.org/1" ping="https://example.org">Tides &lt;b&gt;</a></x-card></form>
      <img src="https://example.org/a.png" srcset="https://example.org/b.png 2x" onerror="go()"><svg><script>go()</script></svg>`),
  );
  const $ = load(shown);
  expect([$("a").text(), $("a").attr()]).toEqual([
    "Tides <b>",
    { "data-at": "1/2/0/0", "data-href": "https://example.org/1" },
  ]);
  expect($("style").text()).toBe("b > i { color: red }");
  expect(shown.replace(/data-href="[^"]*"/, "")).not.toMatch(
    /example\.org|go\(\)|<(?:script|iframe|form|meta|link|svg)/,
  );
});

const LINKS = '<a href="a.pdf">A</a><a href="/b.pdf">B</a><a href="//files.example.org/c.pdf">C</a>';
const C = "https://files.example.org/c.pdf";

test.each([
  [
    "<!-- saved from url=(0032)https://example.org/reports/all -->",
    ["https://example.org/reports/a.pdf", "https://example.org/b.pdf", C],
  ],
  ['<link rel="canonical" href="https://example.org/">', ["https://example.org/b.pdf", C]],
  ["", [C]],
])("a saved page's links are the site's, as far as %j tells", async (head, links) => {
  expect(Object.values(await webLinks(saved(head + LINKS)))).toEqual(links);
});
