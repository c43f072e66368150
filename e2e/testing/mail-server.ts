import { once } from "node:events";
import { readFileSync } from "node:fs";
import type { AddressInfo } from "node:net";
import { buffer } from "node:stream/consumers";
import PostalMime, { type Email } from "postal-mime";
import { SMTPServer } from "smtp-server";
import type { Certificate } from "./certificates.ts";
import { eventually } from "./recto.ts";

export interface Received extends Email {
  /** Those of the envelope, whatever the headers say. */
  recipients: string[];
  isEncrypted: boolean;
}

/** By `smtps` a connection begins with TLS. By `smtp` the server offers STARTTLS. */
type Tls = Certificate & { scheme: "smtp" | "smtps" };

const LOGIN = { username: "recto", password: "made/up" };

/** A real SMTP server on loopback. It asks for a password, and has no mailbox whose name begins with "nobody". */
export class MailServer {
  readonly received: Received[] = [];
  /** How often it has been given a password. */
  signIns = 0;
  readonly #tls: Tls | undefined;
  #port = 0;
  #server: SMTPServer | undefined;

  constructor(tls?: Tls) {
    this.#tls = tls;
  }

  get url(): string {
    return `${this.#tls?.scheme ?? "smtp"}://${LOGIN.username}:${encodeURIComponent(LOGIN.password)}@127.0.0.1:${this.#port}`;
  }

  /** After a stop, it comes back on the same port. */
  async start(): Promise<void> {
    const tls = this.#tls;
    this.#server = new SMTPServer({
      ...(tls
        ? { secure: tls.scheme === "smtps", key: readFileSync(tls.key), cert: readFileSync(tls.cert) }
        : { disabledCommands: ["STARTTLS"] }),
      allowInsecureAuth: true,
      disableReverseLookup: true,
      closeTimeout: 100,
      onAuth: ({ username, password }, _session, done) => {
        this.signIns++;
        if (username === LOGIN.username && password === LOGIN.password) done(null, { user: username });
        else done(new Error("Wrong password"));
      },
      onRcptTo: ({ address }, _session, done) =>
        done(address.startsWith("nobody") ? Object.assign(new Error("No such mailbox"), { responseCode: 550 }) : null),
      onData: async (stream, { envelope, secure }, done) => {
        const email = await PostalMime.parse(await buffer(stream));
        this.received.push({
          ...email,
          recipients: envelope.rcptTo.map(({ address }) => address),
          isEncrypted: secure,
        });
        done();
      },
    });
    // A client that distrusts the certificate hangs up, which is no fault of the server's.
    this.#server.on("error", () => {});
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
