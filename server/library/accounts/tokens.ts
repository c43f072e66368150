import { hashOf, newSecret } from "../../auth/secrets.ts";
import type { ApiToken } from "../../generated/prisma/client.ts";
import { permit } from "../access/permissions.ts";
import type { Caller } from "../core/caller.ts";
import { checked, forbid, notFound, requiredText } from "../core/input.ts";

function accountOf(caller: Caller): string {
  permit(caller, "manage your own tokens");
  return caller.userId ?? forbid("API tokens belong to a person. Sign in to manage them.");
}

export function listTokens(caller: Caller): Promise<ApiToken[]> {
  return caller.library.db.apiToken.findMany({ where: { userId: accountOf(caller) }, orderBy: { id: "asc" } });
}

/** The token acts as its maker does. Its secret is shown this once. */
export async function createToken(caller: Caller, name: string): Promise<{ token: ApiToken; secret: string }> {
  const secret = newSecret("recto_");
  const data = {
    userId: accountOf(caller),
    name: checked(requiredText("The token's name"), name),
    hash: hashOf(secret),
  };
  return { token: await caller.library.db.apiToken.create({ data }), secret };
}

export async function revokeToken(caller: Caller, id: string): Promise<void> {
  const { count } = await caller.library.db.apiToken.deleteMany({ where: { id, userId: accountOf(caller) } });
  if (count === 0) notFound("token");
}
