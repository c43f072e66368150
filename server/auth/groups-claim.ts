import { AsyncLocalStorage } from "node:async_hooks";
import { storableText } from "../database/storable.ts";

/** better-auth shows a sign-in's claims in one place, and says whose account it is in another. This carries them across. */
export const signInUnderWay = new AsyncLocalStorage<{ groups?: string[] }>();

/** The texts of a claim. A name with dots, such as Keycloak's `realm_access.roles`, may also be a path into the claims. */
export function valuesOfClaim(claims: Record<string, unknown>, name: string): string[] {
  const value = claims[name] ?? name.split(".").reduce<unknown>((within, part) => Object(within)[part], claims);
  return [value]
    .flat()
    .filter((one) => typeof one === "string")
    .map(storableText);
}
