import type { IncomingHttpHeaders, IncomingMessage, ServerResponse } from "node:http";
import type { BetterAuthOptions } from "better-auth";
import { prismaAdapter } from "better-auth/adapters/prisma";
import { APIError } from "better-auth/api";
// The usual entry also loads a query builder that Prisma makes needless: hundreds of modules at each start.
import { betterAuth } from "better-auth/minimal";
import { fromNodeHeaders, toNodeHandler } from "better-auth/node";
import { genericOAuth } from "better-auth/plugins/generic-oauth";
import { InputError } from "../../extraction/input-error.ts";
import type { User } from "../generated/prisma/client.ts";
import { applyGroupClaim } from "../library/access/groups.ts";
import { type Caller, owner, signedIn, visitor } from "../library/core/caller.ts";
import type { Library } from "../library/core/library.ts";
import { identityOf } from "../library/exchange/identity.ts";
import { signInUnderWay } from "./groups-claim.ts";
import { discoverProvider, OPEN_ID } from "./open-id.ts";
import { routeProviderRequests } from "./provider-requests.ts";
import { hashOf, PASSWORD_LENGTH } from "./secrets.ts";

const AUTH_PATH = "/auth";
const OPEN_ID_ROUTES = ["/sign-in/social", `/callback/${OPEN_ID}`];
/** The only routes of better-auth that are served. People are managed through GraphQL. */
export const AUTH_ROUTES = ["/sign-in/email", "/sign-out", "/change-password", ...OPEN_ID_ROUTES].map(
  (route) => AUTH_PATH + route,
);
/** Set by the server for the sign-in rate limit, whatever the client sent. */
export const CLIENT_ADDRESS_HEADER = "x-recto-client-address";

export interface Auth {
  handle(request: IncomingMessage, response: ServerResponse): Promise<void>;
  /** By bearer token, else by session cookie, else a visitor. With a response to carry its cookie, a session is renewed. */
  identify(headers: IncomingHttpHeaders, response?: ServerResponse): Promise<Caller>;
}

export async function createAuth(
  library: Library,
  { url, ownerToken }: { url: string; ownerToken: string },
): Promise<Auth> {
  const { db, log } = library;
  const { openId, outboundProxy } = library.settings;
  const options = {
    baseURL: url,
    basePath: AUTH_PATH,
    secret: (await identityOf(library)).secret,
    database: prismaAdapter(db, { provider: "postgresql" }),
    emailAndPassword: {
      enabled: true,
      disableSignUp: true,
      minPasswordLength: PASSWORD_LENGTH.shortest,
      maxPasswordLength: PASSWORD_LENGTH.longest,
    },
    user: {
      additionalFields: { role: { type: "string", input: false }, disabled: { type: "boolean", input: false } },
    },
    databaseHooks: {
      session: {
        create: {
          // By now they have shown who they are, so this tells a stranger nothing.
          async before({ userId }) {
            if ((await db.user.count({ where: { id: userId, disabled: false } })) === 0)
              throw new APIError("FORBIDDEN", {
                code: "ACCOUNT_DISABLED",
                message: "Your account has been disabled. Ask an admin if you need it again.",
              });
            const groups = signInUnderWay.getStore()?.groups;
            if (groups) await applyGroupClaim(library, userId, groups);
          },
        },
      },
    },
    // The server refuses cross-site writes on every route, by one rule, before they get here.
    trustedOrigins: (request) => [request?.headers.get("origin")],
    rateLimit: { enabled: true, customRules: { "/sign-in/email": { window: 60, max: 10 } } },
    advanced: { cookiePrefix: "recto", ipAddress: { ipAddressHeaders: [CLIENT_ADDRESS_HEADER] } },
    logger: { log: (level, message) => log[level === "error" ? "error" : "debug"](message) },
    onAPIError: { errorURL: "/sign-in" },
    telemetry: { enabled: false },
  } satisfies BetterAuthOptions;
  const auth = betterAuth(options);
  const handleOwn = toNodeHandler(auth);

  // An instance of better-auth answers nothing until its provider has. So the provider has an instance of its own,
  // which is made when somebody first signs in that way, and nothing else waits for it.
  const providerOrigins = openId && routeProviderRequests(outboundProxy);
  let handleOpenId: Auth["handle"] | undefined;
  async function handlerFor(path: string): Promise<Auth["handle"]> {
    if (!openId || !providerOrigins || !OPEN_ID_ROUTES.some((route) => path.startsWith(AUTH_PATH + route)))
      return handleOwn;
    if (!handleOpenId) {
      const config = [await discoverProvider(openId, providerOrigins)];
      handleOpenId ??= toNodeHandler(betterAuth({ ...options, plugins: [genericOAuth({ config })] }));
    }
    return handleOpenId;
  }

  async function byToken(token: string): Promise<Caller> {
    const hash = hashOf(token);
    if (hash === hashOf(ownerToken)) return owner(library);
    const user = await db.user.findFirst({ where: { disabled: false, tokens: { some: { hash } } } });
    if (!user) throw new InputError("UNAUTHENTICATED", "That API token is unknown or has been revoked.");
    return signedIn(library, user);
  }

  async function byCookie(headers: IncomingHttpHeaders, response?: ServerResponse): Promise<Caller> {
    const { response: session, headers: answered } = await auth.api.getSession({
      headers: fromNodeHeaders(headers),
      query: { disableRefresh: !response },
      returnHeaders: true,
    });
    if (!session || session.user.disabled) return visitor(library);
    for (const cookie of answered.getSetCookie()) response?.appendHeader("Set-Cookie", cookie);
    return signedIn(library, session.user as User);
  }

  return {
    async handle(request, response) {
      const handler = await handlerFor(request.url ?? "");
      return signInUnderWay.run({}, () => handler(request, response));
    },
    async identify(headers, response) {
      const [, token] = /^Bearer +(\S+)$/i.exec(headers.authorization ?? "") ?? [];
      if (token) return byToken(token);
      return headers.cookie ? byCookie(headers, response) : visitor(library);
    },
  };
}
