import { availableParallelism } from "node:os";
import { resolve } from "node:path";
import { pickBy } from "es-toolkit";
import { z } from "zod";
import { InputError } from "../extraction/input-error.ts";
import { ocrLanguages } from "../extraction/reading/ocr/languages.ts";
import { findLibreOffice } from "../extraction/reading/office/libreoffice/find.ts";
import type { OutboundProxy } from "./fetch/proxy.ts";
import { type MailSettings, mailSettingsOf } from "./mail/settings.ts";

export const OAI_NAME = /^[a-zA-Z][a-zA-Z0-9-]*(\.[a-zA-Z][a-zA-Z0-9-]*)+$/;

const wholeNumber = z.coerce.number("must be a number").int("must be a whole number");
const webAddress = z.url({ protocol: /^https?$/, error: "must be an http or https address" });

export const ENVIRONMENT = z.object({
  RECTO_DATA: z.string().default("recto-data"),
  RECTO_URL: webAddress.refine((url) => URL.parse(url)?.pathname === "/", "must have no path").optional(),
  RECTO_OAI_NAME: z.string().regex(OAI_NAME, "must look like a domain name, such as library.example.org").optional(),
  RECTO_PROCESSES: wholeNumber.min(1, "must be 1 or more").optional(),
  RECTO_MEILISEARCH: z.enum(["auto", "off"], 'must be "auto" or "off"').default("auto"),
  RECTO_LIBREOFFICE: z.string().default("auto"),
  RECTO_FETCH_ALLOW: z.string().default(""),
  RECTO_FETCH_PAUSE: z.coerce.number("must be a number of seconds").min(0, "must not be negative").default(1),
  RECTO_PROXIES: wholeNumber.min(0, "must not be negative").default(0),
  RECTO_RATE_LIMIT: z.coerce.number("must be a number").min(1, "must be 1 or more").default(6000),
  RECTO_LOG: z
    .enum(["debug", "info", "warn", "error", "silent"], "must be debug, info, warn, error or silent")
    .default("warn"),
  DATABASE_URL: z
    .string()
    .regex(/^postgres(ql)?:\/\//, "must begin with postgresql://")
    .optional(),
  MEILI_URL: webAddress.optional(),
  MEILI_MASTER_KEY: z.string().optional(),
  S3_URL: webAddress
    .refine((url) => /^\/[^/]+\/?$/.test(URL.parse(url)?.pathname ?? ""), "must end in the bucket's name")
    .optional(),
  S3_REGION: z.string().default("us-east-1"),
  S3_ACCESS_KEY: z.string().default(""),
  S3_SECRET_KEY: z.string().default(""),
  S3_PROXY: webAddress.optional(),
  SMTP_URL: z
    .url({ protocol: /^smtps?$/, hostname: /./, error: "must look like smtp://user:password@mail.example.org:587" })
    .optional(),
  SMTP_FROM: z.string().optional(),
  OIDC_ISSUER: webAddress.optional(),
  OIDC_CLIENT_ID: z.string().default(""),
  OIDC_CLIENT_SECRET: z.string().default(""),
  OIDC_GROUPS_CLAIM: z.string().default("groups"),
  OIDC_GROUPS_SCOPE: z.string().optional(),
  OIDC_TRUST_EMAIL: z.stringbool('must be "true" or "false"').default(false),
});

export interface Settings {
  dataFolder: string;
  /** The address under which outsiders reach the library. Without it, the one that each request came to. */
  publicUrl: string | undefined;
  oaiName: string | undefined;
  /** How many documents are read at once. */
  processes: number;
  /** The program that lays out office documents, if there is one. */
  libreOffice: string | undefined;
  logLevel: z.infer<typeof ENVIRONMENT>["RECTO_LOG"];
  /** Private hosts that may be fetched from. */
  fetchAllow: string[];
  /** The least time between two requests to one host. */
  fetchPauseMs: number;
  outboundProxy: OutboundProxy;
  /** How many reverse proxies stand before the server. */
  proxies: number;
  /** Requests a minute from one visitor's address. */
  rateLimit: number;
  bucket: { url: string; region: string; accessKey: string; secretKey: string; proxy?: string } | undefined;
  openId:
    | {
        issuer: string;
        clientId: string;
        clientSecret: string;
        trustsEmail: boolean;
        groupsClaim: string;
        groupsScope: string | undefined;
      }
    | undefined;
  mail: MailSettings | undefined;
  databaseUrl: string | undefined;
  meilisearch: "private" | "off" | { url: string; key: string | undefined };
}

export function readSettings(environment: NodeJS.ProcessEnv): Settings {
  // An empty variable is an unset one, as compose files and shells make them.
  const parsed = ENVIRONMENT.safeParse(pickBy(environment, Boolean));
  if (!parsed.success) {
    // The value is left out: it may hold a password.
    const [issue] = parsed.error.issues;
    throw new InputError("BAD_SETTING", `The setting ${issue?.path.join(".")} ${issue?.message}.`);
  }
  const set = parsed.data;
  if (set.S3_PROXY && set.S3_URL && new URL(set.S3_URL).protocol !== "https:")
    throw new InputError("BAD_SETTING", "The setting S3_PROXY needs an https address in S3_URL.");
  ocrLanguages(environment.RECTO_OCR_LANGUAGES ?? "");
  const meilisearch = set.MEILI_URL ? { url: set.MEILI_URL, key: set.MEILI_MASTER_KEY } : "private";
  return {
    dataFolder: resolve(set.RECTO_DATA),
    publicUrl: set.RECTO_URL && new URL(set.RECTO_URL).origin,
    oaiName: set.RECTO_OAI_NAME,
    processes: set.RECTO_PROCESSES ?? availableParallelism(),
    libreOffice: findLibreOffice(set.RECTO_LIBREOFFICE),
    logLevel: set.RECTO_LOG,
    fetchAllow: set.RECTO_FETCH_ALLOW.toLowerCase()
      .split(/[\s,]+/)
      .filter(Boolean),
    fetchPauseMs: 1000 * set.RECTO_FETCH_PAUSE,
    outboundProxy: {
      http: proxyIn(environment, "HTTP_PROXY"),
      https: proxyIn(environment, "HTTPS_PROXY"),
      exceptions: environment.no_proxy || environment.NO_PROXY || "",
    },
    proxies: set.RECTO_PROXIES,
    rateLimit: set.RECTO_RATE_LIMIT,
    bucket: set.S3_URL
      ? {
          url: set.S3_URL,
          region: set.S3_REGION,
          accessKey: set.S3_ACCESS_KEY,
          secretKey: set.S3_SECRET_KEY,
          proxy: set.S3_PROXY,
        }
      : undefined,
    openId: set.OIDC_ISSUER
      ? {
          issuer: set.OIDC_ISSUER,
          clientId: set.OIDC_CLIENT_ID,
          clientSecret: set.OIDC_CLIENT_SECRET,
          trustsEmail: set.OIDC_TRUST_EMAIL,
          groupsClaim: set.OIDC_GROUPS_CLAIM,
          groupsScope: set.OIDC_GROUPS_SCOPE,
        }
      : undefined,
    mail: mailSettingsOf(set),
    databaseUrl: set.DATABASE_URL,
    meilisearch: set.RECTO_MEILISEARCH === "off" ? "off" : meilisearch,
  };
}

/** Other programs read these variables too, and in the same way: the name in lower case comes first. */
function proxyIn(environment: NodeJS.ProcessEnv, name: string): string {
  const given = environment[name.toLowerCase()] || environment[name];
  if (!given) return "";
  // As curl does, this takes "proxy.example.org:3128" for an http address.
  const url = URL.parse(given.includes("://") ? given.replace(/^socks5h:/, "socks5:") : `http://${given}`);
  if (url && /^(?:https?|socks5):$/.test(url.protocol)) return url.href;
  throw new InputError("BAD_SETTING", `The setting ${name} must be an http, https or socks5 address.`);
}
