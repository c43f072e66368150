import express, { Router } from "express";
import { noteVisit } from "../library/accounts/visits.ts";
import type { Library } from "../library/core/library.ts";
import { answerOai } from "../oai/provider.ts";
import { originOf, parametersOf } from "./context.ts";

export function oaiRoutes(library: Library): Router {
  return Router().all("/oai", express.text({ type: () => true, limit: "100kb" }), async (request, response) => {
    const parameters =
      request.method === "POST" && request.body ? new URLSearchParams(request.body) : parametersOf(request);
    const answer = await answerOai(library, parameters, originOf(request, library.settings));
    if (parameters.has("metadataPrefix") && parameters.get("verb")?.startsWith("List"))
      await noteVisit(library, request.get("user-agent") ?? "Unnamed", parameters.toString());
    response.type("text/xml").send(answer);
  });
}
