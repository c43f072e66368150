import { ApolloServer } from "@apollo/server";
import { unwrapResolverError } from "@apollo/server/errors";
import {
  ApolloServerPluginCacheControlDisabled,
  ApolloServerPluginLandingPageDisabled,
  ApolloServerPluginSchemaReportingDisabled,
  ApolloServerPluginUsageReportingDisabled,
} from "@apollo/server/plugin/disabled";
import { expressMiddleware } from "@as-integrations/express5";
import type { RequestHandler } from "express";
import { GraphQLError } from "graphql";
import { callerOf, originOf } from "../http/context.ts";
import { publicError } from "../http/errors.ts";
import type { Library } from "../library/core/library.ts";
import type { Context } from "./builder.ts";
import { schema } from "./schema.ts";

const MOST_TOKENS = 3000;

export async function graphqlHandler({ log, settings }: Library): Promise<RequestHandler> {
  const server = new ApolloServer<Context>({
    schema,
    introspection: true,
    includeStacktraceInErrorResponses: false,
    stopOnTerminationSignals: false,
    persistedQueries: false,
    parseOptions: { maxTokens: MOST_TOKENS },
    plugins: [
      ApolloServerPluginLandingPageDisabled(),
      ApolloServerPluginCacheControlDisabled(),
      ApolloServerPluginUsageReportingDisabled(),
      ApolloServerPluginSchemaReportingDisabled(),
    ],
    formatError(formatted, error) {
      const cause = unwrapResolverError(error);
      // Mistakes in the query itself come with Apollo's own codes.
      if (cause instanceof GraphQLError && !formatted.path) return formatted;
      const { code, message, argument } = publicError(cause, log);
      return { ...formatted, message, extensions: { code, argument } };
    },
  });
  await server.start();
  return expressMiddleware(server, {
    context: async ({ req, res }) => ({ caller: callerOf(res), origin: originOf(req, settings) }),
  });
}
