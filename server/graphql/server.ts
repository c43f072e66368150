import { ApolloServer, type ApolloServerPlugin } from "@apollo/server";
import { unwrapResolverError } from "@apollo/server/errors";
import {
  ApolloServerPluginCacheControlDisabled,
  ApolloServerPluginLandingPageDisabled,
  ApolloServerPluginSchemaReportingDisabled,
  ApolloServerPluginUsageReportingDisabled,
} from "@apollo/server/plugin/disabled";
import { expressMiddleware } from "@as-integrations/express5";
import type { RequestHandler } from "express";
import { GraphQLError, OperationTypeNode } from "graphql";
import { callerOf, originOf } from "../http/context.ts";
import { publicError } from "../http/errors.ts";
import type { Library } from "../library/core/library.ts";
import type { Context } from "./builder.ts";
import { schema } from "./schema.ts";

const MOST_TOKENS = 3000;

type RequestContext = Context & { endReading(): void };

/** A request goes ahead of writers from its arrival. Once it is known to be one itself, it must not wait for itself. */
const WRITERS_DO_NOT_READ: ApolloServerPlugin<RequestContext> = {
  requestDidStart: async () => ({
    async didResolveOperation({ operation, contextValue }) {
      if (operation?.operation === OperationTypeNode.MUTATION) contextValue.endReading();
    },
  }),
};

export async function graphqlHandler({ log, settings }: Library): Promise<RequestHandler> {
  const server = new ApolloServer<RequestContext>({
    schema,
    introspection: true,
    includeStacktraceInErrorResponses: false,
    stopOnTerminationSignals: false,
    persistedQueries: false,
    parseOptions: { maxTokens: MOST_TOKENS },
    plugins: [
      WRITERS_DO_NOT_READ,
      ApolloServerPluginLandingPageDisabled(),
      ApolloServerPluginCacheControlDisabled(),
      ApolloServerPluginUsageReportingDisabled(),
      ApolloServerPluginSchemaReportingDisabled(),
    ],
    formatError(formatted, error) {
      const cause = unwrapResolverError(error);
      // Mistakes in the query itself come with Apollo's own codes.
      if (cause instanceof GraphQLError && !formatted.path) return formatted;
      const { code, message } = publicError(cause, log);
      return { ...formatted, message, extensions: { code } };
    },
  });
  await server.start();
  return expressMiddleware(server, {
    context: async ({ req, res }) => ({
      caller: callerOf(res),
      origin: originOf(req, settings),
      endReading: res.locals.endReading,
    }),
  });
}
