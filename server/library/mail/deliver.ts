import { messageOf } from "../../../extraction/input-error.ts";
import { storableText } from "../../database/storable.ts";
import type { Prisma } from "../../generated/prisma/client.ts";
import type { MailSettings } from "../../mail/settings.ts";
import { concernsMessage, isRefusedForGood, sendMail } from "../../mail/smtp.ts";
import { type Matter, worded } from "../../mail/wording.ts";
import { type Library, transaction } from "../core/library.ts";
import { identityOf } from "../exchange/identity.ts";
import { issueReset, renewLink } from "./links.ts";
import { sendsMail } from "./outbox.ts";

type DueLetter = Prisma.LetterGetPayload<{ include: { invitation: true } }>;

/** The pause doubles with each try. */
const PAUSE = { firstMs: 2000, mostMs: 10 * 60_000 };
/** A letter that is refused for a reason that might be mended is given up after about a week. */
const MOST_TRIES = 1000;

const due = (): Prisma.LetterWhereInput => ({ dueAt: { lte: new Date() } });

/** Letters wait in a table of their own and not as jobs, so a mail server that is down holds up no command. */
export async function startDueMail(library: Library): Promise<void> {
  if (sendsMail(library) && (await library.db.letter.findFirst({ where: due(), select: { id: true } })))
    await transaction(library, (tx) => tx.enqueue("mail", [{}]));
}

export async function deliverMail(library: Library, signal: AbortSignal): Promise<void> {
  const { mail } = library.settings;
  if (!mail) return;
  while (!signal.aborted) {
    const letter = await library.db.letter.findFirst({
      where: due(),
      include: { invitation: true },
      orderBy: { dueAt: "asc" },
    });
    if (!letter || (await deliver(library, mail, letter)) === "server failed") return;
  }
}

/** The secret of its link. Nothing if there is nothing to send. */
function tokenFor(library: Library, { id, address, invitation }: DueLetter): Promise<string | undefined> {
  return transaction(library, async ({ db }) => {
    if (invitation) return renewLink(db, invitation);
    const reset = await issueReset(db, address);
    if (reset) await db.letter.update({ where: { id }, data: { invitationId: reset.id } });
    return reset && renewLink(db, reset);
  });
}

async function deliver(library: Library, mail: MailSettings, letter: DueLetter): Promise<"done" | "server failed"> {
  const matter = letter.matter as unknown as Matter;
  const hasLink = matter.code === "invitation" || matter.code === "reset";
  const token = hasLink ? await tokenFor(library, letter) : undefined;
  if (token || !hasLink) {
    const message = worded(matter, { name: (await identityOf(library)).name, origin: mail.origin, token });
    try {
      await sendMail(mail, letter.address, message);
    } catch (error) {
      // A filter may quote the link that it objects to.
      await noteFailure(library, letter, error, token ? messageOf(error).replaceAll(token, "…") : messageOf(error));
      return concernsMessage(error) ? "done" : "server failed";
    }
  }
  await transaction(library, ({ db }) => db.letter.deleteMany({ where: { id: letter.id } }));
  return "done";
}

async function noteFailure(library: Library, { id, tries }: DueLetter, error: unknown, failure: string): Promise<void> {
  const isOver = isRefusedForGood(error) || (concernsMessage(error) && tries >= MOST_TRIES);
  library.log.warn({ failure }, isOver ? "A mail was refused" : "A mail could not be sent, and will be tried again");
  const dueAt = isOver ? null : new Date(Date.now() + Math.min(PAUSE.mostMs, PAUSE.firstMs * 2 ** tries));
  const data = { tries: tries + 1, dueAt, failure: storableText(failure) };
  await transaction(library, async ({ db }) => {
    await db.letter.updateMany({ where: { id }, data });
    // Only an invitation has a place where its refusal is shown.
    if (isOver) await db.letter.deleteMany({ where: { id, invitationId: null } });
  });
}
