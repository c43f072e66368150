import { type Message, oneLine } from "./smtp.ts";

interface DepositOutcome {
  title: string;
  cataloguer: string;
  note: string;
}

/** What a letter is about. It is worded when it is sent. */
export type Matter =
  | { code: "invitation"; inviter: string }
  | { code: "reset" }
  | ({ code: "deposit-approved"; recordId: string } & DepositOutcome)
  | ({ code: "deposit-returned"; depositId: string } & DepositOutcome);

interface Letterhead {
  name: string;
  origin: string;
  /** Of an invitation or a reset. */
  token: string | undefined;
}

const LONGEST_TITLE_IN_SUBJECT = 100;

/** Marked on every line, so that a note cannot pass for the library's own words. */
const quoted = (note: string): string => note.replace(/^/gm, "> ");
const paragraphs = (...texts: string[]): string => `${texts.filter(Boolean).join("\n\n")}\n`;

function shortened(title: string): string {
  const letters = [...title];
  return letters.length > LONGEST_TITLE_IN_SUBJECT ? `${letters.slice(0, LONGEST_TITLE_IN_SUBJECT).join("")}…` : title;
}

export function worded(matter: Matter, { name, origin, token }: Letterhead): Message {
  const library = oneLine(name);
  if (matter.code === "invitation")
    return {
      subject: `You are invited to ${library}`,
      text: paragraphs(
        `${oneLine(matter.inviter)} has invited you to ${library}. Open this link to make your account:`,
        `${origin}/join?token=${token}`,
        "It works once, within a week.",
      ),
    };
  if (matter.code === "reset")
    return {
      subject: `Your password at ${library}`,
      text: paragraphs(
        `Someone has asked for a new password for your account at ${library}. Open this link to choose one:`,
        `${origin}/reset?token=${token}`,
        "It works once, within an hour. If it was not you who asked, do nothing, and your password stays as it is.",
      ),
    };
  const title = oneLine(matter.title);
  const cataloguer = oneLine(matter.cataloguer);
  if (matter.code === "deposit-approved")
    return {
      subject: `Your deposit is approved: ${shortened(title)}`,
      text: paragraphs(
        `${cataloguer} has approved “${title}”.`,
        matter.note && quoted(matter.note),
        `This is its permanent address at ${library}:`,
        `${origin}/records/${matter.recordId}`,
      ),
    };
  return {
    subject: `Your deposit was sent back: ${shortened(title)}`,
    text: paragraphs(
      `${cataloguer} at ${library} has sent back “${title}”, with this note:`,
      quoted(matter.note),
      "You can change it and submit it again here:",
      `${origin}/deposits/${matter.depositId}`,
    ),
  };
}
