import { storable } from "../../database/storable.ts";
import type { Matter } from "../../mail/wording.ts";
import { refuse } from "../core/input.ts";
import type { Library, Transaction } from "../core/library.ts";

export const sendsMail = ({ settings }: Library): boolean => settings.mail !== undefined;

export function requireMail(library: Library): void {
  if (!sendsMail(library)) refuse("This library sends no mail, since SMTP_URL is not set. An admin can make a link.");
}

/** The letter is committed with what it tells of, and nobody waits for the mail server. Without one it does nothing. */
export async function postLetter(
  library: Library,
  tx: Transaction,
  address: string,
  matter: Matter,
  invitationId?: string,
): Promise<void> {
  if (!sendsMail(library)) return;
  await tx.db.letter.create({ data: { address, matter: storable(matter) as object, invitationId } });
  await tx.enqueue("mail", [{}]);
}
