import addressparser from "nodemailer/lib/addressparser";
import { z } from "zod";
import { InputError } from "../../extraction/input-error.ts";

export interface MailSettings {
  /** It may hold a password, so it is never shown. */
  url: string;
  from: string;
  /** What the links in mail begin with. It never comes from a request, whose `Host` anyone can write. */
  origin: string;
}

type Given = Partial<Record<"SMTP_URL" | "SMTP_FROM" | "RECTO_URL", string | undefined>>;

function refuse(fault: string): never {
  throw new InputError("BAD_SETTING", `The setting ${fault}.`);
}

export function mailSettingsOf({
  SMTP_URL: url,
  SMTP_FROM: from,
  RECTO_URL: address,
}: Given): MailSettings | undefined {
  if (!url) return undefined;
  if (!address) refuse("SMTP_URL needs RECTO_URL, the address that the links in mail lead to");
  if (!from) refuse('SMTP_URL needs SMTP_FROM, such as "The library <library@example.org>"');
  const [sender, ...others] = addressparser(from);
  if (others.length > 0 || !z.email({ pattern: z.regexes.html5Email }).safeParse(sender?.address).success)
    refuse('SMTP_FROM must be one address, such as "The library <library@example.org>"');
  return { url, from, origin: new URL(address).origin };
}
