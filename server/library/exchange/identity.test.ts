import { expect, test } from "vitest";
import { useLibrary } from "../../../e2e/testing/library.ts";
import { chooseOaiName, fixOaiName } from "./identity.ts";

const admin = useLibrary({ RECTO_OAI_NAME: "" });

test("a chosen OAI name replaces one that was made up for an empty library, and then stays", async () => {
  const { db } = admin.library;
  expect(await fixOaiName(db)).toMatch(/\.invalid$/);
  await chooseOaiName(db, "library.example.org");
  await expect(chooseOaiName(db, "other.example.org")).rejects.toThrow(/domain name.* already library.example.org/);
  expect(await fixOaiName(db)).toBe("library.example.org");
});
