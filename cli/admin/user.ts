import { readJson } from "../../server/storage/data-folder.ts";
import { type Where, withLibrary } from "../library/client.ts";
import { locateLibrary, type ServerNote } from "../library/place.ts";

export function recoverAdmin(email: string, where: Where): Promise<void> {
  return withLibrary({ ...where, creates: true }, async (client) => {
    const mutation = "mutation($email: String!) { recoverAdmin(email: $email) }";
    const path = await client.ask<string>(mutation, { email });
    const local = where.url ? undefined : locateLibrary(where);
    const isTemporary = local && readJson<ServerNote>(local.folder.serverNote)?.temporary;
    const origin =
      local?.settings.publicUrl ?? (isTemporary ? `http://127.0.0.1:${process.env.PORT || 3000}` : client.url);
    console.log(`${isTemporary ? "Start Recto, and open" : "Open"} this link, which works once: ${origin}${path}`);
  });
}
