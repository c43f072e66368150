import { Dispatcher, getGlobalDispatcher, setGlobalDispatcher } from "undici";
import { agentBehind, type OutboundProxy } from "../fetch/proxy.ts";

export const PROVIDER_TIME_LIMIT_MS = 10_000;

/**
 * better-auth asks a provider with the global `fetch`, which knows no proxy and waits five minutes. This gives both a
 * proxy and a time limit to the origins that are put in the returned set, and leaves all other requests as they were.
 */
export function routeProviderRequests(proxy: OutboundProxy): Set<string> {
  const origins = new Set<string>();
  const usual = getGlobalDispatcher();
  const agent = agentBehind(proxy, { headersTimeout: PROVIDER_TIME_LIMIT_MS, bodyTimeout: PROVIDER_TIME_LIMIT_MS });
  class ByOrigin extends Dispatcher {
    override dispatch(options: Dispatcher.DispatchOptions, handler: Dispatcher.DispatchHandler): boolean {
      return (origins.has(String(options.origin)) ? agent : usual).dispatch(options, handler);
    }
  }
  setGlobalDispatcher(new ByOrigin());
  return origins;
}
