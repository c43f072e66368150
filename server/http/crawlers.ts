import { Router } from "express";
import { recordUrl } from "../formats/item.ts";
import { documentOf, each, element } from "../formats/xml/xml.ts";
import { visitor } from "../library/core/caller.ts";
import type { Library } from "../library/core/library.ts";
import { countFindable } from "../library/records/counts.ts";
import { sitemapStretch } from "../library/records/read.ts";
import { originOf } from "./context.ts";

const PER_SITEMAP = 10_000;
const xmlns = "http://www.sitemaps.org/schemas/sitemap/0.9";

/** Always as a visitor sees the library, whoever asks. */
export function crawlerRoutes(library: Library): Router {
  const routes = Router();

  routes.get("/robots.txt", (request, response) => {
    const closed = ["/search", "/export/", "/work/", "/admin/", "/graphql"]
      .map((path) => `Disallow: ${path}\n`)
      .join("");
    response
      .type("text")
      .send(`User-agent: *\n${closed}\nSitemap: ${originOf(request, library.settings)}/sitemap.xml\n`);
  });

  routes.get("/sitemap.xml", async (request, response) => {
    const count = Math.max(1, Math.ceil((await countFindable(visitor(library), {})) / PER_SITEMAP));
    const maps = Array.from({ length: count }, (_, at) =>
      element("sitemap", {}, each("loc", [`${originOf(request, library.settings)}/sitemaps/${at + 1}.xml`])),
    );
    response.type("xml").send(documentOf(element("sitemapindex", { xmlns }, maps)));
  });

  routes.get(/^\/sitemaps\/([1-9]\d{0,4})\.xml$/, async (request, response) => {
    const origin = originOf(request, library.settings);
    const records = await sitemapStretch(visitor(library), (Number(request.params[0]) - 1) * PER_SITEMAP, PER_SITEMAP);
    const urls = records.map(({ id, updatedAt }) =>
      element("url", {}, each("loc", [recordUrl(origin, id)]), each("lastmod", [updatedAt.toISOString().slice(0, 10)])),
    );
    response
      .type("xml")
      .send(documentOf(element("urlset", { xmlns }, element("url", {}, each("loc", [`${origin}/`])), urls)));
  });

  return routes;
}
