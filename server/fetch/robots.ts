import { createRequire } from "node:module";
import { LRUCache } from "lru-cache";
import { EndlessRedirects, PassingFailure, passingStatus } from "./failures.ts";

export interface Robots {
  isDisallowed(url: string, agent: string): boolean | undefined;
  getCrawlDelay(agent: string): number | undefined;
}

type Download = (url: string) => Promise<{ status: number; bytes: Buffer; retryAfter?: string }>;

const parseRobots: (url: string, text: string) => Robots = createRequire(import.meta.url)("robots-parser");

const KEPT_MS = 60 * 60 * 1000;

/** Gives a site's rules by its origin. A failure to get them is not remembered. */
export function robotsReader(download: Download): (origin: string) => Promise<Robots> {
  const known = new LRUCache<string, Robots>({
    max: 1000,
    ttl: KEPT_MS,
    ignoreFetchAbort: true,
    fetchMethod: async (origin) => parseRobots(`${origin}/robots.txt`, await rulesAt(`${origin}/robots.txt`, download)),
  });
  return (origin) => known.forceFetch(origin);
}

/** By RFC 9309, section 2.3.1: a file that is not there forbids nothing, and one that cannot be reached forbids all. */
async function rulesAt(url: string, download: Download): Promise<string> {
  try {
    const { status, bytes, retryAfter } = await download(url);
    const failure = passingStatus(url, status, retryAfter);
    if (failure) throw failure;
    return status >= 200 && status < 300 ? bytes.toString() : "";
  } catch (error) {
    if (error instanceof EndlessRedirects) return "";
    if (!(error instanceof PassingFailure)) throw error;
    const message = `${error.message} Nothing is fetched from a site while its robots.txt cannot be read.`;
    throw new PassingFailure(error.code, message, error.waitSeconds);
  }
}
