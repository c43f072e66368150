import type { IdentifierScheme, Qualifiers } from "../qualifiers.ts";
import { licenceOf } from "../vocabularies/licences.ts";
import { type Identifier, identifierOf } from "./schemes.ts";

const RESOLVERS: Partial<Record<IdentifierScheme, string>> = {
  doi: "https://doi.org/",
  handle: "https://hdl.handle.net/",
  arxiv: "https://arxiv.org/abs/",
};

export function resolvedAddress({ scheme, bare }: Identifier): string | undefined {
  const resolver = RESOLVERS[scheme];
  return resolver && resolver + bare.replace(/[%#?"<>]/g, encodeURIComponent);
}

export const rorUrl = (ror: string | undefined): string | undefined => ror && `https://ror.org/${ror}`;

export function agentUrl({ orcid, ror }: Partial<Record<"orcid" | "ror", string | undefined>>): string | undefined {
  return orcid ? `https://orcid.org/${orcid}` : rorUrl(ror);
}

/** The web address that a value stands for, if it does. */
export function addressOf(field: string, value: { text: string } & Qualifiers): string | undefined {
  if (field === "licence") return licenceOf(value.text)?.url;
  const ofAgent = value.agent && agentUrl(value.agent);
  if (ofAgent) return ofAgent;
  const identifier = identifierOf(value);
  // A scheme that a person gave is no reason to trust the text as an address.
  return resolvedAddress(identifier) ?? (/^https?:\/\/\S+$/i.test(value.text) ? value.text : undefined);
}

/** Without its percent-encoding. One that has a "%" of its own is left as it is. */
export function safelyDecoded(address: string): string {
  try {
    return decodeURIComponent(address);
  } catch {
    return address;
  }
}
