import { expect, test } from "vitest";
import { htmlOf } from "./markdown";

const inline = (text: string): string => htmlOf(text).replace(/^<p>|<\/p>\n$/g, "");

test.each([
  ["**Open** [daily](/pages/hours)", '<strong>Open</strong> <a href="/pages/hours">daily</a>'],
  ["[Write](mailto:desk@example.org)", '<a href="mailto:desk@example.org">Write</a>'],
  ["# Who we are", "<h2>Who we are</h2>\n"],
  ["<script>alert(1)</script>", "&lt;script&gt;alert(1)&lt;/script&gt;"],
  ["<img src=x onerror=alert(1)>", "&lt;img src=x onerror=alert(1)&gt;"],
  [
    '![A "map"](/files/01AB/pages/2?size=large)',
    '<img src="/files/01AB/pages/2?size=large" alt="A &quot;map&quot;" loading="lazy">',
  ],
  ["![A map](https://example.org/a.png)", '<a href="https://example.org/a.png">A map</a>'],
  ["[![Badge](https://example.org/a.png)](/search)", '<a href="/search">Badge</a>'],
])("%s", (text, html) => expect(inline(text)).toBe(html));

test.each([
  "[a](javascript:alert(1))",
  "[a](JaVaScRiPt:alert(1))",
  "[a](&#106;avascript:alert(1))",
  "[a](<  javascript:alert(1)>)",
  "<javascript:alert(1)>",
  "[a][b]\n\n[b]: javascript:alert(1)",
  "[a](data:text/html,hello)",
  "![a](data:image/png;base64,AAAA)",
  "![a](javascript:alert(1))",
])("%j is no link", (text) => expect(htmlOf(text)).not.toMatch(/<a|<img/));

test.each(["//example.org/a.png", "/\\example.org/a.png", "http:example.org", "/files/../backup", "/backup"])(
  "%s is not loaded",
  (address) => expect(htmlOf(`![a](${address})`)).not.toContain("<img"),
);
