import { InputError } from "../../../extraction/input-error.ts";
import type { Role } from "../../generated/prisma/enums.ts";
import type { Caller } from "../core/caller.ts";
import { forbid } from "../core/input.ts";
import { catalogues, cataloguesSomewhere } from "./rules.ts";

/** Each role may do all that those before it may. */
const ROLES: readonly Role[] = ["MEMBER", "CATALOGUER", "ADMIN"];

/** The least role for each act. What anyone may read is in visibility.ts. */
const LEAST_ROLE = {
  "read the catalogue's workings": "MEMBER",
  "manage your own tokens": "MEMBER",
  "keep lists and searches": "MEMBER",
  deposit: "MEMBER",
  "import files": "CATALOGUER",
  "edit records": "CATALOGUER",
  "manage collections": "ADMIN",
  "manage fields": "ADMIN",
  "manage classes": "ADMIN",
  "manage templates": "ADMIN",
  "manage ontologies": "ADMIN",
  "manage people": "ADMIN",
  "manage the library": "ADMIN",
} as const satisfies Record<string, Role>;

export type Permission = keyof typeof LEAST_ROLE;

/** These are done in a collection, by whoever catalogues that. */
const IN_A_COLLECTION = ["import files", "edit records"] as const satisfies Permission[];
type CollectionPermission = (typeof IN_A_COLLECTION)[number];

/** Of an act in a collection, this says only that there is one. Go on with `permitIn`, or with a filter of visibility.ts. */
export function may(caller: Caller, act: Permission): boolean {
  const { role } = caller;
  if (IN_A_COLLECTION.some((one) => one === act)) return cataloguesSomewhere(caller);
  return role !== null && ROLES.indexOf(role) >= ROLES.indexOf(LEAST_ROLE[act]);
}

export function permit(caller: Caller, act: Permission): void {
  if (caller.role === null) throw new InputError("UNAUTHENTICATED", `Sign in to ${act}.`);
  if (!may(caller, act)) forbid(`You need the ${LEAST_ROLE[act].toLowerCase()} role to ${act}.`);
}

/** For a collection that the caller has been let see. */
export function permitIn(caller: Caller, act: CollectionPermission, collectionId: string): void {
  permit(caller, act);
  if (!catalogues(caller, collectionId)) forbid(`You need to be a cataloguer of that collection to ${act} there.`);
}
