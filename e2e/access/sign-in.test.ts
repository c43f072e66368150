import { generateKeyPairSync, sign } from "node:crypto";
import { text as textOf } from "node:stream/consumers";
import { beforeAll, beforeEach, describe, expect, test } from "vitest";
import { startProxy, startSite } from "../testing/services.ts";
import { useRecto, useService } from "../testing/suites.ts";

describe.each([false, true])("behind a reverse proxy, with an OpenID provider that is trusted: %s", (isTrusted) => {
  const PUBLIC = "https://library.example.org";
  const { publicKey, privateKey } = generateKeyPairSync("rsa", { modulusLength: 2048 });
  // The trusted one can be reached only through the outbound proxy.
  let issuer;
  let claims;
  let registeredAs, isSilent, isDown;
  beforeEach(() => {
    registeredAs = "basic";
    isSilent = false;
    isDown = false;
  });
  function idToken(iss) {
    const now = Math.floor(Date.now() / 1000);
    const parts = [
      { alg: "RS256", kid: "one" },
      { ...claims, iss, aud: "recto", iat: now, exp: now + 600 },
    ];
    const text = parts.map((part) => Buffer.from(JSON.stringify(part)).toString("base64url")).join(".");
    return `${text}.${sign("sha256", Buffer.from(text), privateKey).toString("base64url")}`;
  }
  const environment = useService(
    async () => {
      const provider = await startSite(async (request, response) => {
        const { url, headers } = request;
        if (isSilent) return;
        if (isDown) return response.writeHead(502).end();
        const secrets = {
          basic: atob(headers.authorization?.replace(/^Basic |^Bearer .*/, "") ?? "").split(":")[1],
          post: new URLSearchParams(await textOf(request)).get("client_secret"),
        };
        if (url === "/token" && secrets[registeredAs] !== "made-up")
          return response.writeHead(401, { "content-type": "application/json" }).end('{"error":"invalid_client"}');
        const answers = {
          "/.well-known/openid-configuration": {
            issuer,
            authorization_endpoint: `${issuer}/authorize`,
            token_endpoint: `${issuer}/token`,
            userinfo_endpoint: `${issuer}/userinfo`,
            jwks_uri: `${issuer}/keys`,
            id_token_signing_alg_values_supported: ["RS256"],
          },
          "/keys": { keys: [{ ...publicKey.export({ format: "jwk" }), kid: "one", alg: "RS256" }] },
          "/token": { access_token: "made-up", token_type: "Bearer", id_token: idToken(issuer) },
          "/userinfo": claims,
        };
        response.setHeader("content-type", "application/json").end(JSON.stringify(answers[url!]));
      });
      const proxy = await startProxy(provider.port);
      issuer = isTrusted ? "http://provider.test" : provider.url;
      return {
        environment: {
          OIDC_ISSUER: issuer,
          OIDC_CLIENT_ID: "recto",
          OIDC_CLIENT_SECRET: "made-up",
          OIDC_TRUST_EMAIL: String(isTrusted),
          HTTP_PROXY: proxy.url,
        },
        async stop() {
          await Promise.all([provider.stop(), proxy.stop()]);
        },
      };
    },
    { RECTO_MEILISEARCH: "off", RECTO_URL: PUBLIC, RECTO_PROXIES: "1" },
  );
  const server = useRecto(environment);
  const cookiesOf = (response) =>
    response.headers
      .getSetCookie()
      .map((cookie) => cookie.split(";")[0])
      .join("; ");
  beforeAll(async () => {
    await server.join(await server.ask("mutation { invite(role: MEMBER) }"), "known@example.org");
  });

  let ledTo;
  /** Sign-ins are counted by address in the process that serves all suites, so no other suite uses these addresses. */
  async function signInAs(email, verified, from, more = {}) {
    const body = JSON.stringify({
      provider: "openid",
      callbackURL: "/",
      errorCallbackURL: `${PUBLIC}/sign-in?next=%2Fwork`,
    });
    const headers = { "content-type": "application/json", origin: PUBLIC, "x-forwarded-for": from };
    const begun = await server.fetch("/auth/sign-in/social", { method: "POST", body, headers }, null);
    const asked = new URL((await begun.json()).url).searchParams;
    claims = {
      sub: `${email} ${verified}`,
      email,
      email_verified: verified,
      name: "Made-up person",
      nonce: asked.get("nonce"),
      ...more,
    };
    expect(asked.get("redirect_uri")).toBe(`${PUBLIC}/auth/callback/openid`);
    const back = await server.fetch(
      `/auth/callback/openid?code=made-up&state=${asked.get("state")}`,
      { headers: { cookie: cookiesOf(begun) } },
      null,
    );
    ledTo = back.headers.get("location");
    return (await server.post("{ me { email } }", {}, null, { cookie: cookiesOf(back) })).data.me?.email;
  }

  test("a provider that is silent holds up nobody who has a password, and one that is down is named as the cause", async () => {
    isSilent = true;
    // A provider that has answered once is not asked again before a sign-in.
    await server.stop();
    await server.start();
    const cookie = cookiesOf(await server.signIn("known@example.org"));
    expect((await server.post("{ me { email } }", {}, null, { cookie })).data.me.email).toBe("known@example.org");

    isSilent = false;
    isDown = true;
    const answer = await server.fetch("/auth/sign-in/social", { method: "POST" }, null);
    expect([answer.status, await answer.text()]).toEqual([503, expect.stringContaining("status 502")]);
  });

  test("only a verified address that already has an account signs in", async () => {
    expect(await signInAs("stranger@example.org", true, "203.0.113.1")).toBeUndefined();
    expect(await signInAs("known@example.org", false, "203.0.113.2")).toBeUndefined();
    expect(await signInAs("known@example.org", true, "203.0.113.3")).toBe("known@example.org");
  });

  test("an address of which the provider says nothing signs in only if the provider is trusted", async () => {
    expect(await signInAs("known@example.org", undefined, "203.0.113.4")).toBe(
      isTrusted ? "known@example.org" : undefined,
    );
    expect(await signInAs("stranger@example.org", undefined, "203.0.113.5")).toBeUndefined();
  });

  test("a client that is registered to post its secret signs in too", async () => {
    registeredAs = "post";
    expect(await signInAs("known@example.org", true, "203.0.113.6")).toBe("known@example.org");
  });

  test("a group follows the claim at each sign-in, and keeps those whom an admin added", async () => {
    const [{ id }] = await server.ask('{ findPeople(words: "KNOWN@") { id } }');
    for (const input of ['name: "Board", claimValue: "board"', `name: "Staff", claimValue: "staff", add: ["${id}"]`])
      await server.ask(`mutation { createGroup(input: { ${input} }) { id } }`);
    async function groupsAfter(groups, verified, host) {
      await signInAs("known@example.org", verified, `203.0.113.${host}`, { groups });
      const all = await server.ask("{ groups { name members { byClaim } } }");
      return all.filter(({ members }) => members.length > 0).map(({ name }) => name);
    }
    expect(await groupsAfter(["board"], false, 10)).toEqual(["Staff"]);
    expect(await groupsAfter(["board", "staff", "other"], true, 11)).toEqual(["Board", "Staff"]);
    await server.signIn("known@example.org");
    expect(await server.ask("{ changeSets(first: 1) { nodes { summary } } }")).toEqual({
      nodes: [{ summary: "Made-up person joined Board" }],
    });
    expect(await groupsAfter(undefined, true, 12)).toEqual(["Staff"]);
  });

  test("a disabled person is told so, and keeps the address that they were going to", async () => {
    const { id } = await server.join(await server.ask("mutation { invite(role: MEMBER) }"), "gone@example.org");
    await server.ask(`mutation { updatePerson(id: "${id}", disabled: true) { id } }`);
    expect(await signInAs("gone@example.org", true, "203.0.113.7")).toBeUndefined();
    expect(Object.fromEntries(new URL(ledTo).searchParams)).toMatchObject({ next: "/work", error: "ACCOUNT_DISABLED" });
  });

  test("addresses are the public ones, and cookies are secure", async () => {
    expect(await (await server.fetch("/oai?verb=Identify")).text()).toContain(`<baseURL>${PUBLIC}/oai</baseURL>`);
    expect((await server.signIn("known@example.org")).headers.getSetCookie()[0]).toMatch(
      /HttpOnly.*Secure|Secure.*HttpOnly/,
    );
  });
});
