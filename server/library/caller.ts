import type { Role } from "../generated/prisma/enums.ts";
import type { Library } from "./library.ts";

/** Who asks, and of which library. Every use case takes one first. */
export interface Caller {
  library: Library;
  /** Null for an anonymous visitor. */
  role: Role | null;
  /** Null for a visitor, and for the owner of the data folder, who has no account. */
  userId: string | null;
  name: string;
}

export function visitor(library: Library): Caller {
  return { library, role: null, userId: null, name: "A visitor" };
}

/** Whoever can read the data folder: the `recto` command on this machine. */
export function owner(library: Library): Caller {
  return { library, role: "ADMIN", userId: null, name: "The command line" };
}
