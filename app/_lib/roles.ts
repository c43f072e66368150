import type { Role } from "./generated/graphql";

const ROLES: Role[] = ["MEMBER", "CATALOGUER", "ADMIN"];

/**
 * Whether someone has this role or a higher one. The cataloguer of any one collection counts as a cataloguer. It decides
 * only what is offered: the API is what checks.
 */
export function hasRole(person: { role: Role; catalogues: boolean } | null | undefined, least: Role): boolean {
  if (!person) return false;
  return least === "CATALOGUER" ? person.catalogues : ROLES.indexOf(person.role) >= ROLES.indexOf(least);
}
