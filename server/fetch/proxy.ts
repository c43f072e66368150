import { type Agent, EnvHttpProxyAgent } from "undici";

/** As `HTTP_PROXY`, `HTTPS_PROXY` and `NO_PROXY` give them. Empty where they are not set. */
export interface OutboundProxy {
  http: string;
  https: string;
  exceptions: string;
}

export const NO_PROXY: OutboundProxy = { http: "", https: "", exceptions: "" };

/** To a proxy, these would mean its own machine. */
const LOOPBACK = "localhost,127.0.0.1,[::1]";

/** Connects through the proxy, or directly to the hosts that it is not for. */
export function agentBehind({ http, https, exceptions }: OutboundProxy, options: Agent.Options): EnvHttpProxyAgent {
  return new EnvHttpProxyAgent({
    ...options,
    httpProxy: http,
    httpsProxy: https,
    noProxy: exceptions === "*" ? exceptions : `${exceptions},${LOOPBACK}`,
    // Proxies commonly allow a tunnel to port 443 only, so plain HTTP is asked for plainly.
    proxyTunnel: false,
  });
}
