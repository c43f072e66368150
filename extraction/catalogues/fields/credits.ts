import { usualRoleIn } from "../../values/vocabularies/roles.ts";
import type { EntryBuilder } from "../entry.ts";
import { roleOf, type StatedName } from "./names.ts";

/** A name in a format that keeps creators, contributors and funders in one list. */
export interface Credit {
  name: StatedName;
  /** Relators as codes, terms or addresses. */
  roles: string[];
  /** The work is entered under it. */
  isMain: boolean;
  from: string;
}

const FUNDER = /(?:^|\/)(?:fnd|funder)$/i;
const GRANTOR = /(?:^|\/)(?:dgg|degree grant.*)$/i;
/** Those who make a work that has no author. */
const MAKER = /(?:^|\/)(?:art|artist|cmp|composer|ctg|cartographer|pht|photographer|inv|inventor|prg|programmer)$/i;

export const isGrantor = ({ roles }: Pick<Credit, "roles">): boolean => roles.some((role) => GRANTOR.test(role));

const isAuthor = ({ roles }: Credit): boolean => roles.length === 0 || roles.some((role) => roleOf(role) === "author");

/** Editors and compilers are the creators of a work that has no authors. */
export function addCredits(entry: EntryBuilder, credits: Credit[]): void {
  const hasAuthors = credits.some((credit) => credit.isMain || isAuthor(credit));
  const standsIn = (role: string): boolean => MAKER.test(role) || ["editor", "compiler"].includes(roleOf(role) ?? "");
  for (const credit of credits) {
    const { name, roles, isMain, from } = credit;
    const body = roles.some((role) => FUNDER.test(role)) ? "funder" : isGrantor(credit) ? "institution" : undefined;
    if (body) entry.addName(body, name, from);
    const others = roles.filter((role) => !FUNDER.test(role) && !GRANTOR.test(role));
    if (body && others.length === 0) continue;
    const field = isMain || isAuthor(credit) || (!hasAuthors && others.some(standsIn)) ? "creator" : "contributor";
    const known = [...new Set(others.flatMap((role) => roleOf(role) ?? []))];
    const role = known.find((one) => one === usualRoleIn(field)) ?? known[0];
    entry.addName(field, { ...name, role: role ?? others[0] }, from);
    for (const more of known) if (more !== role) entry.addName("contributor", { ...name, role: more }, from);
    const unknown = others.filter((one) => !roleOf(one)).slice(role ? 0 : 1);
    for (const more of unknown) entry.leave(`${from} role`, `${name.text ?? name.family}: ${more}`);
  }
}
