import { isGivenName } from "../../words/proper-names.ts";
import type { Agent } from "../qualifiers.ts";
import { isOrganisation } from "./organisations.ts";

/** "Press, Frank": one word before the comma, and a given name after it. That the word also names bodies is chance. */
export function isInvertedPerson(text: string): boolean {
  const given = /^[^\s,]+, (\p{Lu}[\p{L}-]+)(?: [^,]+)?$/u.exec(text)?.[1];
  return given !== undefined && isGivenName(given) && !isOrganisation(text.slice(text.indexOf(",")));
}

/** Whether a name in house form is a person's or a body's. Where nobody has said, its shape decides. */
export function kindOfAgent({ text, agent }: { text: string; agent?: Agent }): Agent["kind"] {
  if (agent) return agent.kind;
  const given = text.split(", ")[1];
  if (given === undefined) return "body";
  return !isOrganisation(text) || /\b\p{Lu}\./u.test(given) || isInvertedPerson(text) ? "person" : "body";
}

/** What a name that was read shows itself to be. "Hydro, Acme" shows nothing: it has no initial and no given name. */
export function evidentKindOf(text: string): Agent["kind"] | undefined {
  if (kindOfAgent({ text }) === "body") return isOrganisation(text) ? "body" : undefined;
  const given = text.split(", ")[1]?.split(" ") ?? [];
  return given.some((word) => /^\p{Lu}\./u.test(word) || isGivenName(word)) ? "person" : undefined;
}

/** An ORCID iD in its short form, if the text is one and its check digit (ISO 7064, MOD 11-2) is right. */
export function orcidOf(text: string): string | undefined {
  const digits = text
    .replace(/^(?:https?:\/\/)?(?:www\.)?orcid\.org\//i, "")
    .replace(/[\s\p{Pd}]/gu, "")
    .toUpperCase();
  if (!/^\d{15}[\dX]$/.test(digits)) return undefined;
  const total = digits
    .slice(0, 15)
    .split("")
    .reduce((sum, digit) => (sum + Number(digit)) * 2, 0);
  const check = (12 - (total % 11)) % 11;
  return digits[15] === "0123456789X"[check] ? digits.replace(/.{4}(?!$)/g, "$&-") : undefined;
}

/** Crockford's, in which a ROR id is a number. */
const BASE_32 = "0123456789abcdefghjkmnpqrstvwxyz";

/** A ROR id in its short form, if the text is one and its two check digits (ISO 7064, MOD 97-10) are right. */
export function rorOf(text: string): string | undefined {
  const id = text.replace(/^(?:https?:\/\/)?(?:www\.)?ror\.org\//i, "").toLowerCase();
  if (!/^0[\da-hjkmnp-tv-z]{6}\d\d$/.test(id)) return undefined;
  const number = id
    .slice(0, 7)
    .split("")
    .reduce((sum, letter) => sum * 32 + BASE_32.indexOf(letter), 0);
  return Number(id.slice(7)) === 98 - ((number * 100) % 97) ? id : undefined;
}
