import type { Role } from "./generated/graphql";

const ROLES: Role[] = ["MEMBER", "CATALOGUER", "ADMIN"];

/** Whether someone has this role or a higher one. It decides only what is offered: the API is what checks. */
export const hasRole = (person: { role: Role } | null | undefined, least: Role): boolean =>
  person ? ROLES.indexOf(person.role) >= ROLES.indexOf(least) : false;
