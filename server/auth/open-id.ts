import { type OAuth2Tokens, validateAuthorizationCode } from "better-auth/oauth2";
import type { GenericOAuthConfig } from "better-auth/plugins/generic-oauth";
import { z } from "zod";
import { InputError, messageOf } from "../../extraction/input-error.ts";
import type { Settings } from "../settings.ts";
import { signInUnderWay, valuesOfClaim } from "./groups-claim.ts";
import { PROVIDER_TIME_LIMIT_MS } from "./provider-requests.ts";

export const OPEN_ID = "openid";

type OpenIdClient = NonNullable<Settings["openId"]>;
type Grant = Parameters<NonNullable<GenericOAuthConfig["getToken"]>>[0];

const DISCOVERY = z.object({
  authorization_endpoint: z.url(),
  token_endpoint: z.url(),
  userinfo_endpoint: z.string().nullish(),
  jwks_uri: z.string().nullish(),
  token_endpoint_auth_methods_supported: z.array(z.string()).nullish(),
});
type Discovery = z.infer<typeof DISCOVERY>;

/** Asks the provider how it works, and adds the origins that it names to `origins`. */
export async function discoverProvider(client: OpenIdClient, origins: Set<string>): Promise<GenericOAuthConfig> {
  const discoveryUrl = `${client.issuer.replace(/\/$/, "")}/.well-known/openid-configuration`;
  origins.add(new URL(discoveryUrl).origin);
  const discovery = await discoveryAt(discoveryUrl);
  for (const address of [discovery.token_endpoint, discovery.userinfo_endpoint, discovery.jwks_uri])
    if (address) origins.add(new URL(address, discoveryUrl).origin);
  return {
    providerId: OPEN_ID,
    discoveryUrl,
    clientId: client.clientId,
    clientSecret: client.clientSecret,
    scopes: ["openid", "email", "profile", ...(client.groupsScope ? [client.groupsScope] : [])],
    pkce: true,
    // It signs in only those who already have an account, by their verified address.
    disableSignUp: true,
    getToken: (grant) => redeem(grant, client, discovery),
    mapProfileToUser(profile) {
      const signIn = signInUnderWay.getStore();
      if (!signIn) throw new Error("A profile came outside any sign-in.");
      signIn.groups = valuesOfClaim(profile, client.groupsClaim);
      // Trust stands in for a claim that is missing. It never overrules one that says no.
      return client.trustsEmail && profile.email_verified == null ? { emailVerified: true } : {};
    },
  };
}

async function discoveryAt(url: string): Promise<Discovery> {
  try {
    const response = await fetch(url, { signal: AbortSignal.timeout(PROVIDER_TIME_LIMIT_MS) });
    if (!response.ok) throw new Error(`it answered with status ${response.status}`);
    const { data } = DISCOVERY.safeParse(await response.json().catch(() => null));
    if (!data) throw new Error("its answer is not an OpenID configuration");
    return data;
  } catch (error) {
    const cause = messageOf(error instanceof Error && error.cause ? error.cause : error);
    throw new InputError(
      "UNAVAILABLE",
      `Your organisation’s sign-in cannot be reached (${cause}). Try again later, or sign in with a password.`,
    );
  }
}

/**
 * HTTP Basic is the protocol's default. A provider that knows both ways may still hold each client to the one that it
 * was registered with, and does not publish which. So a client that is refused tries the other.
 */
async function redeem(
  grant: Grant,
  { clientId, clientSecret }: OpenIdClient,
  discovery: Discovery,
): Promise<OAuth2Tokens> {
  const by = (authentication: "basic" | "post"): Promise<OAuth2Tokens> =>
    validateAuthorizationCode({
      ...grant,
      options: { clientId, clientSecret },
      tokenEndpoint: discovery.token_endpoint,
      authentication,
    });
  const knowsBasic = discovery.token_endpoint_auth_methods_supported?.includes("client_secret_basic") ?? true;
  if (!clientSecret || !knowsBasic) return by("post");
  return by("basic").catch((refusal: { status?: number; error?: string }) => {
    const isAboutClient = (refusal.status === 400 || refusal.status === 401) && refusal.error !== "invalid_grant";
    return isAboutClient ? by("post") : Promise.reject(refusal);
  });
}
