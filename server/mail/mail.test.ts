import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { expect, onTestFinished, test } from "vitest";
import { certify } from "../../e2e/testing/certificates.ts";
import { MailServer } from "../../e2e/testing/mail-server.ts";
import { needing } from "../../e2e/testing/suites.ts";
import { packagePath } from "../../extraction/package-path.ts";
import { mailSettingsOf } from "./settings.ts";
import { checkMailServer, isRefusedForGood } from "./smtp.ts";

const SET = { SMTP_URL: "smtp://127.0.0.1", SMTP_FROM: "Ünï <library@example.org>", RECTO_URL: "https://example.org/" };

test("mail needs one sender and the library's address", () => {
  expect(mailSettingsOf({})).toBeUndefined();
  expect(mailSettingsOf(SET)?.origin).toBe("https://example.org");
  expect(() => mailSettingsOf({ ...SET, RECTO_URL: undefined })).toThrow(/needs RECTO_URL/);
  for (const SMTP_FROM of [undefined, "The library", "a@example.org, b@example.org"])
    expect(() => mailSettingsOf({ ...SET, SMTP_FROM })).toThrow(/SMTP_FROM/);
});

test("the check signs in, and sends nothing", async () => {
  const server = new MailServer();
  await server.start();
  const check = (SMTP_URL: string) => checkMailServer(mailSettingsOf({ ...SET, SMTP_URL })!);
  await check(server.url);
  await expect(check(server.url.replace("made", "wrong"))).rejects.toThrow(/Wrong password/);
  await server.stop();
  expect(server.received).toEqual([]);
});

needing(["openssl"], "over TLS", () => {
  /** In a process of its own, since Node reads the certificates that it trusts only as it starts. */
  function send(SMTP_URL: string, trusted: string) {
    const script = `const { sendMail } = await import(process.argv[1]);
      await sendMail(JSON.parse(process.argv[2]), "ada@example.org", { subject: "Tides", text: "Made up" });`;
    const given = [packagePath("dist/server/mail/smtp.js"), JSON.stringify(mailSettingsOf({ ...SET, SMTP_URL }))];
    const env = { NODE_EXTRA_CA_CERTS: trusted };
    return promisify(execFile)(process.execPath, ["--input-type=module", "--eval", script, ...given], { env });
  }

  test.each(["smtps", "smtp"] as const)("%s:// encrypts, and gives an unknown server no password", async (scheme) => {
    const own = certify("127.0.0.1");
    const server = new MailServer({ ...own, scheme });
    await server.start();
    onTestFinished(() => server.stop());
    await expect(send(server.url, certify("127.0.0.1").cert)).rejects.toThrow(/self-signed certificate/);
    expect([server.signIns, server.received]).toEqual([0, []]);
    await send(server.url, own.cert);
    expect([server.signIns, server.received]).toMatchObject([1, [{ subject: "Tides", isEncrypted: true }]]);
  });
});

test.each([
  ["RCPT TO", "550 5.1.1 No such mailbox", true],
  ["RCPT TO", "554 5.7.1 Relay access denied", false],
  ["RCPT TO", "450 4.2.0 Greylisted", false],
  ["MAIL FROM", "553 Unknown sender", false],
  ["AUTH PLAIN", "535 Wrong password", false],
])("%s answered with %s is given up: %s", (command, response, isGivenUp) => {
  expect(isRefusedForGood({ command, response, responseCode: Number.parseInt(response) })).toBe(isGivenUp);
});
