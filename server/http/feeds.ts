import { type Request, type Response, Router } from "express";
import { ATOM_TYPE, atomFeed, type Feed } from "../formats/xml/atom.ts";
import type { Library } from "../library/core/library.ts";
import { collectionFeed, searchFeed } from "../library/exchange/feeds.ts";
import { originOf, parametersOf } from "./context.ts";

export function feedRoutes(library: Library): Router {
  const routes = Router();

  /** Express tags the answer by its bytes. It has no Last-Modified, since no date would tell that a record has left. */
  function send(request: Request, response: Response, feed: Feed): void {
    // `fetch` adds "no-cache" to every conditional request, and Express would then never answer 304.
    delete request.headers["cache-control"];
    response
      .type(ATOM_TYPE)
      .set("Cache-Control", "no-cache")
      .send(atomFeed(feed, originOf(request, library.settings)));
  }

  routes.get("/feed.atom", async (request, response) => {
    send(request, response, await searchFeed(library, parametersOf(request)));
  });

  routes.get("/collections/:slug/feed.atom", async (request, response) => {
    send(request, response, await collectionFeed(library, request.params.slug, parametersOf(request)));
  });

  return routes;
}
