import { lookup } from "node:dns/promises";
import { isIP, type LookupFunction } from "node:net";
import ipaddr from "ipaddr.js";
import { InputError } from "../../extraction/input-error.ts";

export type Resolver = (host: string) => Promise<{ address: string; family: number }[]>;

export interface Guard {
  /** Hosts that an admin allows although they are private. "*" allows all. */
  allowedHosts: readonly string[];
  resolve?: Resolver;
}

/** Whether anyone on the internet could reach this address, and so a request to it reveals nothing of our own network. */
export function isPublicAddress(address: string): boolean {
  return ipaddr.process(address).range() === "unicast";
}

function checkAddress(host: string, address: string, { allowedHosts }: Guard): void {
  if (isPublicAddress(address) || allowedHosts.includes("*") || allowedHosts.includes(host)) return;
  throw new InputError(
    "PRIVATE_ADDRESS",
    `${host} is a private address, which Recto does not fetch from. An admin can allow it with RECTO_FETCH_ALLOW.`,
  );
}

/** Refuses what can be told from the URL alone. Node looks up no address that is given in figures. */
export function checkUrl(text: string, guard: Guard): URL {
  const url = URL.parse(text);
  if (!url || !/^https?:$/.test(url.protocol))
    throw new InputError("BAD_URL", `"${text}" is not an http or https address.`);
  if (url.username || url.password) throw new InputError("BAD_URL", "An address with a password in it is not fetched.");
  const host = url.hostname.replace(/^\[|\]$/g, "");
  if (isIP(host)) checkAddress(host, host, guard);
  return url;
}

const resolverOf = (guard: Guard): Resolver => guard.resolve ?? ((host) => lookup(host, { all: true }));

/** A proxy looks a name up itself, so it is checked beforehand. One that only the proxy can look up is left to the proxy. */
export async function checkName({ hostname }: URL, guard: Guard): Promise<void> {
  const addresses = await resolverOf(guard)(hostname).catch(() => []);
  for (const { address } of addresses) checkAddress(hostname, address, guard);
}

/** The socket connects to just what this gives, so a name cannot resolve one way when checked and another when used. */
export function guardedLookup(guard: Guard): LookupFunction {
  const resolve = resolverOf(guard);
  return (host, { all }, answer) => {
    resolve(host)
      .then((addresses) => {
        for (const { address } of addresses) checkAddress(host, address, guard);
        return addresses;
      })
      .then(
        (addresses) =>
          all ? answer(null, addresses) : answer(null, addresses[0]?.address ?? "", addresses[0]?.family),
        (error: NodeJS.ErrnoException) => answer(error, ""),
      );
  };
}
