import compression from "compression";
import express, { type Express } from "express";
import { AUTH_ROUTES, CLIENT_ADDRESS_HEADER, createAuth } from "../auth/auth.ts";
import { newSecret } from "../auth/secrets.ts";
import { graphqlHandler } from "../graphql/server.ts";
import { permit } from "../library/access/permissions.ts";
import type { Library } from "../library/core/library.ts";
import { callerOf } from "./context.ts";
import { crawlerRoutes } from "./crawlers.ts";
import { depositRoutes } from "./deposits.ts";
import { errorHandler } from "./errors.ts";
import { feedRoutes } from "./feeds.ts";
import { fileRoutes } from "./files.ts";
import { forgotPasswordRoutes } from "./forgot-password.ts";
import { fullTextRoutes } from "./full-text.ts";
import { limitRate, plainHeaders, refuseCrossSite } from "./guards.ts";
import { listingRoutes } from "./listings.ts";
import { logoRoutes } from "./logo.ts";
import { metricsRoutes } from "./metrics.ts";
import { oaiRoutes } from "./oai.ts";
import { redirectOldAddress } from "./old-addresses.ts";
import { notFoundPage, PAGE_KEY_HEADER, pageHandler } from "./pages.ts";
import { pdfjsRoutes, readerRoutes } from "./reader.ts";
import { countUse, usageRoutes } from "./usage.ts";

export interface Site {
  /** Where this process listens. */
  url: string;
  ownerToken: string;
  /** Called when a command takes hold of the server. It gives what to call when that command lets go. */
  onLease?: () => () => void;
}

/** Every route of a library, on one port. */
export async function createApp(library: Library, { url, ownerToken, onLease }: Site): Promise<Express> {
  const { settings, log } = library;
  const [auth, graphql] = await Promise.all([
    createAuth(library, { url: settings.publicUrl ?? url, ownerToken }),
    graphqlHandler(library),
  ]);
  const pageKey = newSecret();
  const pages = pageHandler(settings, { url, pageKey });
  const app = express().disable("x-powered-by").set("trust proxy", settings.proxies).set("query parser", false);

  app.use(plainHeaders, compression({ level: 4 }));
  app.get("/healthz", async (_request, response) => {
    await library.connection.pool.query("SELECT 1");
    response.json({ ready: true });
  });
  app.get("/_next/static/*path", pages);
  app.use(pdfjsRoutes());
  app.use(async (request, response, next) => {
    response.locals.isOwnPage = request.get(PAGE_KEY_HEADER) === pageKey;
    // A renewed cookie would not reach the browser from a page's own request, and sign-in sets cookies of its own.
    const renews = !response.locals.isOwnPage && !AUTH_ROUTES.includes(request.path);
    response.locals.caller = await auth.identify(request.headers, renews ? response : undefined);
    response.on("finish", () =>
      log.info({ method: request.method, path: request.path, status: response.statusCode }, "Request"),
    );
    next();
  });
  app.use(limitRate(settings), metricsRoutes(), oaiRoutes(library), crawlerRoutes(library), feedRoutes(library));

  app.use(refuseCrossSite(settings));
  app.all(AUTH_ROUTES, (request, response) => {
    request.headers[CLIENT_ADDRESS_HEADER] = request.ip;
    return auth.handle(request, response);
  });
  app.get("/graphql", (request, response, next) =>
    request.accepts(["json", "html"]) === "html" ? response.redirect("/explorer") : next(),
  );
  app.all("/graphql", express.json({ limit: "25mb" }), graphql);
  app.post("/lease", (request, response) => {
    permit(callerOf(response), "manage the library");
    request.socket.on("close", onLease?.() ?? ((): void => {}));
    response.set("Cache-Control", "no-transform").flushHeaders();
  });
  app.use(countUse, usageRoutes(settings), logoRoutes(), readerRoutes());
  app.use(fullTextRoutes(), listingRoutes(), fileRoutes(settings), depositRoutes(), forgotPasswordRoutes());
  app.get("/{*path}", redirectOldAddress, pages);
  return app.use(notFoundPage(pages), errorHandler(log));
}
