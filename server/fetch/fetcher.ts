import { setMaxListeners } from "node:events";
import { createRequire } from "node:module";
import { setTimeout as sleep } from "node:timers/promises";
import { LRUCache } from "lru-cache";
import { fetch, type Response } from "undici";
import { InputError } from "../../extraction/input-error.ts";
import { EndlessRedirects, networkFailure, PassingFailure, passingStatus, TIME_LIMIT_MS } from "./failures.ts";
import { checkName, checkUrl, type Guard, guardedLookup } from "./guard.ts";
import { agentBehind, NO_PROXY, type OutboundProxy } from "./proxy.ts";
import { robotsReader } from "./robots.ts";

const AGENT = `Recto/${createRequire(import.meta.url)("recto/package.json").version}`;
const MOST_REDIRECTS = 5;
const ROBOTS = { mostBytes: 512 * 1024, longestDelayMs: 30_000 };
/** Each wait is twice the last, unless the server names one. A site that failed every try then gets one try for a while. */
const RETRY = { tries: 4, longestWaitSeconds: 120, givenUpMs: 60_000 };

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
  /** Gives the first `mostBytes` of a larger answer, which otherwise is an error. */
  truncate?: boolean;
  /** A harvester is a guest of the protocol, not a crawler. */
  ignoreRobots?: boolean;
  /** Answers with any status, where otherwise all but 200 are errors. */
  anyStatus?: boolean;
  /** No second try, because a person is waiting. */
  once?: boolean;
}

export interface Fetcher {
  /** Tries again after a failure that may pass, and throws a `PassingFailure` if it has not. */
  get(url: string, request: Request): Promise<Fetched>;
  close(): Promise<void>;
}

/** The one way out to the web. `pauseMs` is the least time between two requests to a host. */
export function createFetcher(guard: Guard, pauseMs = 1000, proxy: OutboundProxy = NO_PROXY): Fetcher {
  const dispatcher = agentBehind(proxy, { connect: { lookup: guardedLookup(guard) } });
  const closing = new AbortController();
  setMaxListeners(0, closing.signal);
  const nextTurn = new LRUCache<string, number>({ max: 1000 });
  const givenUp = new LRUCache<string, true>({ max: 1000, ttl: RETRY.givenUpMs });
  const robotsAt = robotsReader((url) =>
    fetchThroughRedirects(url, { mostBytes: ROBOTS.mostBytes, truncate: true, ignoreRobots: true, anyStatus: true }),
  );
  const wait = (ms: number): Promise<void> => sleep(ms, undefined, { signal: closing.signal });

  async function takeTurn(url: URL, request: Request): Promise<void> {
    const robots = request.ignoreRobots ? undefined : await robotsAt(url.origin);
    if (robots?.isDisallowed(url.href, AGENT))
      throw new InputError("ROBOTS", `The site's robots.txt asks that ${url.href} not be fetched.`);
    const pause = Math.max(pauseMs, Math.min(ROBOTS.longestDelayMs, 1000 * (robots?.getCrawlDelay(AGENT) ?? 0)));
    const turn = Math.max(Date.now(), nextTurn.get(url.host) ?? 0);
    nextTurn.set(url.host, turn + (request.ignoreRobots ? 0 : pause));
    await wait(Math.max(0, turn - Date.now()));
  }

  async function fetchThroughRedirects(address: string, request: Request): Promise<Fetched> {
    let url = checkUrl(address, guard);
    for (let redirects = 0; redirects <= MOST_REDIRECTS; redirects++) {
      if (proxy.http || proxy.https) await checkName(url, guard);
      await takeTurn(url, request);
      try {
        const signal = AbortSignal.timeout(TIME_LIMIT_MS);
        const response = await fetch(url, { dispatcher, signal, redirect: "manual", headers: { "user-agent": AGENT } });
        const location = locationOf(response);
        if (!location) return await fetchedFrom(response, url, request);
        await response.body?.cancel();
        url = checkUrl(URL.parse(location, url.href)?.href ?? location, guard);
      } catch (error) {
        throw networkFailure(url.href, error);
      }
    }
    throw new EndlessRedirects("FETCH_FAILED", `${address} redirects more than ${MOST_REDIRECTS} times.`);
  }

  async function get(address: string, request: Request): Promise<Fetched> {
    const { origin } = checkUrl(address, guard);
    for (let tries = 1; ; tries++) {
      try {
        const fetched = await fetchThroughRedirects(address, request);
        givenUp.delete(origin);
        return fetched;
      } catch (error) {
        if (!(error instanceof PassingFailure) || request.once || givenUp.has(origin)) throw error;
        const { code, message, waitSeconds } = error;
        if (waitSeconds !== undefined && waitSeconds > RETRY.longestWaitSeconds)
          throw new PassingFailure(code, `${message} It asks to be tried again in ${waitSeconds} s.`, waitSeconds);
        if (tries === RETRY.tries) {
          givenUp.set(origin, true);
          throw new PassingFailure(code, `${message} It was tried ${tries} times.`, waitSeconds);
        }
        await wait(Math.max(1000 * (waitSeconds ?? 0), pauseMs * 2 ** (tries - 1)));
      }
    }
  }

  return {
    get,
    close() {
      closing.abort();
      return dispatcher.destroy();
    },
  };
}

/** A header has a character for each of its bytes. Escaped one by one, they go back to the server as they came. */
function locationOf({ status, headers }: Response): string | undefined {
  if (status < 300 || status >= 400) return undefined;
  return headers
    .get("location")
    ?.replace(/[\x80-\xFF]/g, (byte) => `%${byte.charCodeAt(0).toString(16).toUpperCase()}`);
}

async function fetchedFrom(response: Response, url: URL, request: Request): Promise<Fetched> {
  const { mostBytes, anyStatus, truncate } = request;
  const { status, headers } = response;
  const retryAfter = headers.get("retry-after") ?? undefined;
  if (status !== 200 && !anyStatus) {
    await response.body?.cancel();
    throw (
      passingStatus(url.href, status, retryAfter) ??
      new InputError("FETCH_FAILED", `${url.href} answered with status ${status}.`)
    );
  }
  const chunks: Uint8Array[] = [];
  let size = 0;
  // Counted after decompression, which is where a small answer can turn into a huge one.
  for await (const chunk of response.body ?? []) {
    chunks.push(chunk);
    size += chunk.length;
    if (size <= mostBytes) continue;
    if (truncate) break;
    throw new InputError("TOO_LARGE", `${url.href} is larger than the limit of ${mostBytes / 2 ** 20} MB.`);
  }
  const type = headers.get("content-type") ?? "";
  return {
    url: url.href,
    status,
    bytes: Buffer.concat(chunks, Math.min(size, mostBytes)),
    mediaType: type.replace(/;.*/, "").trim().toLowerCase(),
    charset: /charset="?([\w-]+)/i.exec(type)?.[1],
    retryAfter,
  };
}
