import type { Role, User } from "../../generated/prisma/client.ts";
import { NO_RIGHTS, type Rights, rightsOf } from "../access/rights.ts";
import type { Library } from "./library.ts";

/** Who asks, and of which library. Every use case takes one first. */
export interface Caller {
  library: Library;
  /** Null for an anonymous visitor. */
  role: Role | null;
  /** Null for a visitor, and for the owner of the data folder, who has no account. */
  userId: string | null;
  name: string;
  rights: Rights;
}

export function visitor(library: Library): Caller {
  return { library, role: null, userId: null, name: "A visitor", rights: NO_RIGHTS };
}

/** Whoever can read the data folder: the `recto` command on this machine. */
export function owner(library: Library): Caller {
  return { library, role: "ADMIN", userId: null, name: "The command line", rights: NO_RIGHTS };
}

/** Made anew for each request, so that a right that is taken away is gone at once. */
export async function signedIn(library: Library, user: Pick<User, "id" | "name" | "role">): Promise<Caller> {
  return { library, role: user.role, userId: user.id, name: user.name, rights: await rightsOf(library.db, user) };
}
