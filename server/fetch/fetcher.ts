import { createRequire } from "node:module";
import { setTimeout as sleep } from "node:timers/promises";
import { LRUCache } from "lru-cache";
import { Agent, fetch, type Response } from "undici";
import { InputError, messageOf } from "../../extraction/input-error.ts";
import { checkUrl, type Guard, guardedLookup } from "./guard.ts";

interface Robots {
  isDisallowed(url: string, agent: string): boolean | undefined;
  getCrawlDelay(agent: string): number | undefined;
}

const require = createRequire(import.meta.url);
const parseRobots: (url: string, text: string) => Robots = require("robots-parser");

const AGENT = `Recto/${require("recto/package.json").version}`;
const MOST_REDIRECTS = 5;
const TIME_LIMIT_MS = 60_000;
const ROBOTS = { mostBytes: 512 * 1024, keptMs: 60 * 60 * 1000, longestDelayMs: 30_000 };

export interface Fetched {
  /** After any redirects. */
  url: string;
  status: number;
  bytes: Buffer;
  mediaType: string;
  charset?: string;
  retryAfter?: string;
}

export interface Request {
  mostBytes: number;
  /** A harvester is a guest of the protocol, not a crawler. */
  ignoreRobots?: boolean;
  /** Answers with any status, where otherwise all but 200 are errors. */
  anyStatus?: boolean;
}

export interface Fetcher {
  get(url: string, request: Request): Promise<Fetched>;
  close(): Promise<void>;
}

/** The one way out to the web. `pauseMs` is the least time between two requests to a host. */
export function createFetcher(guard: Guard, pauseMs = 1000): Fetcher {
  const dispatcher = new Agent({ connect: { lookup: guardedLookup(guard) } });
  const nextTurn = new LRUCache<string, number>({ max: 1000 });
  const robotsAt = new LRUCache<string, Promise<Robots>>({
    max: 1000,
    ttl: ROBOTS.keptMs,
    // A site without a readable robots.txt forbids nothing. If it is down, the request that follows says so.
    memoMethod: (origin) =>
      get(`${origin}/robots.txt`, { mostBytes: ROBOTS.mostBytes, ignoreRobots: true })
        .then(
          ({ bytes }) => bytes.toString(),
          () => "",
        )
        .then((text) => parseRobots(`${origin}/robots.txt`, text)),
  });

  async function takeTurn(url: URL, request: Request): Promise<void> {
    const robots = request.ignoreRobots ? undefined : await robotsAt.memo(url.origin);
    if (robots?.isDisallowed(url.href, AGENT))
      throw new InputError("ROBOTS", `The site's robots.txt asks that ${url.href} not be fetched.`);
    const pause = Math.max(pauseMs, Math.min(ROBOTS.longestDelayMs, 1000 * (robots?.getCrawlDelay(AGENT) ?? 0)));
    const turn = Math.max(Date.now(), nextTurn.get(url.host) ?? 0);
    nextTurn.set(url.host, turn + (request.ignoreRobots ? 0 : pause));
    await sleep(turn - Date.now());
  }

  async function get(address: string, request: Request): Promise<Fetched> {
    let url = checkUrl(address, guard);
    for (let redirects = 0; redirects <= MOST_REDIRECTS; redirects++) {
      await takeTurn(url, request);
      try {
        const signal = AbortSignal.timeout(TIME_LIMIT_MS);
        const response = await fetch(url, { dispatcher, signal, redirect: "manual", headers: { "user-agent": AGENT } });
        const location = response.status >= 300 && response.status < 400 && response.headers.get("location");
        if (!location) return await fetchedFrom(response, url, request);
        await response.body?.cancel();
        url = checkUrl(URL.parse(location, url.href)?.href ?? location, guard);
      } catch (error) {
        throw explained(error, url);
      }
    }
    throw new InputError("FETCH_FAILED", `${address} redirects more than ${MOST_REDIRECTS} times.`);
  }

  return { get, close: () => dispatcher.destroy() };
}

async function fetchedFrom(response: Response, url: URL, { mostBytes, anyStatus }: Request): Promise<Fetched> {
  const { status, headers } = response;
  if (status !== 200 && !anyStatus) {
    await response.body?.cancel();
    throw new InputError("FETCH_FAILED", `${url.href} answered with status ${status}.`);
  }
  const chunks: Uint8Array[] = [];
  let size = 0;
  // Counted after decompression, which is where a small answer can turn into a huge one.
  for await (const chunk of response.body ?? []) {
    if ((size += chunk.length) > mostBytes)
      throw new InputError("TOO_LARGE", `${url.href} is larger than the limit of ${mostBytes / 2 ** 20} MB.`);
    chunks.push(chunk);
  }
  const type = headers.get("content-type") ?? "";
  return {
    url: url.href,
    status,
    bytes: Buffer.concat(chunks),
    mediaType: type.replace(/;.*/, "").trim().toLowerCase(),
    charset: /charset="?([\w-]+)/i.exec(type)?.[1],
    retryAfter: headers.get("retry-after") ?? undefined,
  };
}

function explained(error: unknown, url: URL): InputError {
  const cause = error instanceof Error && error.cause instanceof Error ? error.cause : error;
  if (cause instanceof InputError) return cause;
  const isLate = cause instanceof Error && cause.name === "TimeoutError";
  const reason = isLate ? `it took longer than ${TIME_LIMIT_MS / 1000} s` : messageOf(cause);
  return new InputError("FETCH_FAILED", `${url.href} could not be fetched: ${reason}.`);
}
