import { hash, randomBytes } from "node:crypto";

export function newSecret(prefix: string = ""): string {
  return prefix + randomBytes(32).toString("base64url");
}

/** Only this is stored. A secret is long and random, so a fast hash is enough. */
export function hashOf(secret: string): string {
  return hash("sha256", secret);
}

export const PASSWORD_LENGTH = { shortest: 10, longest: 128 };
