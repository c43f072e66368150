import { expect, test } from "vitest";
import { MailServer } from "../../e2e/testing/mail-server.ts";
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

test.each([
  ["RCPT TO", "550 5.1.1 No such mailbox", true],
  ["RCPT TO", "554 5.7.1 Relay access denied", false],
  ["RCPT TO", "450 4.2.0 Greylisted", false],
  ["MAIL FROM", "553 Unknown sender", false],
  ["AUTH PLAIN", "535 Wrong password", false],
])("%s answered with %s is given up: %s", (command, response, isGivenUp) => {
  expect(isRefusedForGood({ command, response, responseCode: Number.parseInt(response) })).toBe(isGivenUp);
});
