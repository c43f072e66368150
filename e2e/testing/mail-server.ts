import { once } from "node:events";
import type { AddressInfo } from "node:net";
import { buffer } from "node:stream/consumers";
import PostalMime, { type Email } from "postal-mime";
import { SMTPServer } from "smtp-server";
import { eventually } from "./recto.ts";

export interface Received extends Email {
  /** Those of the envelope, whatever the headers say. */
  recipients: string[];
}

const LOGIN = { username: "recto", password: "made/up" };

/** A real SMTP server on loopback. It asks for a password, and has no mailbox whose name begins with "nobody". */
export class MailServer {
  readonly received: Received[] = [];
  #port = 0;
  #server: SMTPServer | undefined;

  get url(): string {
    return `smtp://${LOGIN.username}:${encodeURIComponent(LOGIN.password)}@127.0.0.1:${this.#port}`;
  }

  /** After a stop, it comes back on the same port. */
  async start(): Promise<void> {
    this.#server = new SMTPServer({
      disabledCommands: ["STARTTLS"],
      allowInsecureAuth: true,
      disableReverseLookup: true,
      closeTimeout: 100,
      onAuth: ({ username, password }, _session, done) =>
        username === LOGIN.username && password === LOGIN.password
          ? done(null, { user: username })
          : done(new Error("Wrong password")),
      onRcptTo: ({ address }, _session, done) =>
        done(address.startsWith("nobody") ? Object.assign(new Error("No such mailbox"), { responseCode: 550 }) : null),
      onData: async (stream, { envelope }, done) => {
        const email = await PostalMime.parse(await buffer(stream));
        this.received.push({ ...email, recipients: envelope.rcptTo.map(({ address }) => address) });
        done();
      },
    });
    const listener = this.#server.listen(this.#port, "127.0.0.1");
    await once(listener, "listening");
    this.#port = (listener.address() as AddressInfo).port;
  }

  stop(): Promise<void> {
    return new Promise((resolve) => this.#server!.close(resolve));
  }

  /** Waits for the next mail to an address, and takes it out of those received. */
  take(address: string): Promise<Received> {
    return eventually(async () => {
      const at = this.received.findIndex(({ recipients }) => recipients.includes(address));
      return at < 0 ? undefined : this.received.splice(at, 1)[0];
    });
  }
}
