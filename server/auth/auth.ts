import type { IncomingHttpHeaders, IncomingMessage, ServerResponse } from "node:http";
import { betterAuth } from "better-auth";
import { prismaAdapter } from "better-auth/adapters/prisma";
import { fromNodeHeaders, toNodeHandler } from "better-auth/node";
import { genericOAuth } from "better-auth/plugins/generic-oauth";
import { InputError } from "../../extraction/input-error.ts";
import type { User } from "../generated/prisma/client.ts";
import { type Caller, owner, visitor } from "../library/caller.ts";
import { identityOf } from "../library/identity.ts";
import type { Library } from "../library/library.ts";
import { hashOf, PASSWORD_LENGTH } from "./secrets.ts";

const OPEN_ID = "openid";
const AUTH_PATH = "/auth";
/** The only routes of better-auth that are served. People are managed through GraphQL. */
export const AUTH_ROUTES = [
  "/sign-in/email",
  "/sign-out",
  "/change-password",
  "/sign-in/social",
  `/callback/${OPEN_ID}`,
].map((route) => AUTH_PATH + route);
/** Set by the server for the sign-in rate limit, whatever the client sent. */
export const CLIENT_ADDRESS_HEADER = "x-recto-client-address";

export interface Auth {
  handle(request: IncomingMessage, response: ServerResponse): Promise<void>;
  /** By bearer token, else by session cookie, else a visitor. */
  identify(headers: IncomingHttpHeaders): Promise<Caller>;
}

export async function createAuth(
  library: Library,
  { url, ownerToken }: { url: string; ownerToken: string },
): Promise<Auth> {
  const { db, log } = library;
  const { openId } = library.settings;
  // It signs in only those who already have an account, by their verified address.
  const provider = openId && {
    providerId: OPEN_ID,
    discoveryUrl: `${openId.issuer.replace(/\/$/, "")}/.well-known/openid-configuration`,
    clientId: openId.clientId,
    clientSecret: openId.clientSecret,
    scopes: ["openid", "email", "profile"],
    pkce: true,
    disableSignUp: true,
  };
  const auth = betterAuth({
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
        create: { before: async ({ userId }) => (await db.user.count({ where: { id: userId, disabled: false } })) > 0 },
      },
    },
    // The server refuses cross-site writes on every route, by one rule, before they get here.
    trustedOrigins: (request) => [request?.headers.get("origin")],
    rateLimit: { enabled: true, customRules: { "/sign-in/email": { window: 60, max: 10 } } },
    advanced: { cookiePrefix: "recto", ipAddress: { ipAddressHeaders: [CLIENT_ADDRESS_HEADER] } },
    logger: { log: (level, message) => log[level === "error" ? "error" : "debug"](message) },
    plugins: provider ? [genericOAuth({ config: [provider] })] : [],
    onAPIError: { errorURL: "/sign-in" },
    telemetry: { enabled: false },
  });

  const asCaller = ({ id, name, role }: Pick<User, "id" | "name" | "role">): Caller => ({
    library,
    userId: id,
    name,
    role,
  });

  async function byToken(token: string): Promise<Caller> {
    const hash = hashOf(token);
    if (hash === hashOf(ownerToken)) return owner(library);
    const user = await db.user.findFirst({ where: { disabled: false, tokens: { some: { hash } } } });
    if (!user) throw new InputError("UNAUTHENTICATED", "That API token is unknown or has been revoked.");
    return asCaller(user);
  }

  return {
    handle: toNodeHandler(auth),
    async identify(headers) {
      const [, token] = /^Bearer +(\S+)$/i.exec(headers.authorization ?? "") ?? [];
      if (token) return byToken(token);
      const session = headers.cookie ? await auth.api.getSession({ headers: fromNodeHeaders(headers) }) : null;
      return session && !session.user.disabled ? asCaller(session.user as User) : visitor(library);
    },
  };
}
