import { once } from "es-toolkit";
import { Router } from "express";
import { collectDefaultMetrics, Gauge, Histogram, Registry } from "prom-client";
import { getStatus } from "../library/health/status.ts";
import { callerOf } from "./context.ts";

const ROUTES = new Set(["graphql", "oai", "files", "export", "auth", "records", "search"]);
const FIGURES = ["documents", "records", "needsReview", "failed", "pending", "unindexed", "background"] as const;

/** Their timers cannot be stopped, so a process starts them once. */
const processMetrics = once((): Registry => {
  const register = new Registry();
  collectDefaultMetrics({ register });
  return register;
});

/** Times every request, and answers Prometheus at /metrics, for a member's token. */
export function metricsRoutes(): Router {
  const registry = Registry.merge([processMetrics()]);
  const registers = [registry];
  const durations = new Histogram({
    name: "recto_request_seconds",
    help: "How long requests take",
    labelNames: ["route", "status"],
    registers,
  });
  const figures = new Gauge({
    name: "recto_count",
    help: "The figures of recto status",
    labelNames: ["of"],
    registers,
  });
  const searching = new Gauge({ name: "recto_search_up", help: "1 while Meilisearch answers searches", registers });

  return Router()
    .use((request, response, next) => {
      const end = durations.startTimer();
      const route = request.path.split("/")[1]!;
      response.on("finish", () => end({ route: ROUTES.has(route) ? route : "other", status: response.statusCode }));
      next();
    })
    .get("/metrics", async (_request, response) => {
      const status = getStatus(callerOf(response));
      for (const of of FIGURES) figures.set({ of }, await status[of]());
      searching.set(Number(status.search.engine === "meilisearch"));
      response.type(registry.contentType).send(await registry.metrics());
    });
}
