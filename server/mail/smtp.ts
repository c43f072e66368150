import type { Transporter } from "nodemailer";
import type { MailSettings } from "./settings.ts";

export interface Message {
  subject: string;
  /** Mail is plain text, so nothing that a person typed can become markup. */
  text: string;
}

const TIMEOUTS = { connectionTimeout: 10_000, greetingTimeout: 15_000, socketTimeout: 30_000 };
const LOOPBACK = /^(?:localhost|127(?:\.\d+){3}|\[::1\])$/;

export const oneLine = (text: string): string => text.replace(/[\p{Cc}\s]+/gu, " ");

async function transportOf({ url }: MailSettings): Promise<Transporter> {
  // Most libraries send no mail, and need not load this at each start.
  const { createTransport } = await import("nodemailer");
  const { password, hostname } = new URL(url);
  // A password never crosses a network in the clear.
  const requireTLS = password !== "" && !LOOPBACK.test(hostname);
  return createTransport({ url, requireTLS, ...TIMEOUTS, disableFileAccess: true, disableUrlAccess: true });
}

export async function sendMail(settings: MailSettings, address: string, { subject, text }: Message): Promise<void> {
  const transport = await transportOf(settings);
  await transport.sendMail({
    from: settings.from,
    to: { name: "", address },
    subject: oneLine(subject),
    text,
    // So that nobody's notice of absence comes back.
    headers: { "Auto-Submitted": "auto-generated" },
  });
}

/** Connects and signs in, and sends nothing. */
export async function checkMailServer(settings: MailSettings): Promise<void> {
  await (await transportOf(settings)).verify();
}

interface SmtpFailure {
  command?: string;
  responseCode?: number;
  response?: string;
}

/** The server is there, and objects to this one message. */
export const concernsMessage = (error: unknown): boolean =>
  ["RCPT TO", "DATA"].includes((error as SmtpFailure).command ?? "");

/** An unknown mailbox stays unknown. A refusal to relay (5.7), like any fault of the settings, can be mended. */
export function isRefusedForGood(error: unknown): boolean {
  const { responseCode = 0, response = "" } = error as SmtpFailure;
  return concernsMessage(error) && responseCode >= 550 && !/^\d{3}[ -]5\.7\./.test(response);
}
