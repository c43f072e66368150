import iconv from "iconv-lite";
import { expect, test } from "vitest";
import { useTab } from "../testing/browser.ts";
import { needing, useQuickDatabase, useRecto } from "../testing/suites.ts";

needing(["chromium"], "a refusal in the browser", () => {
  const server = useRecto(useQuickDatabase({ RECTO_MEILISEARCH: "off" }));
  const tab = useTab(server, "CATALOGUER");

  test("of a CSV file in a code page lets the person name that", async () => {
    const { page } = tab;
    await server.collection("shelf");
    const id = await server.create("shelf", { title: ["Tides"] });
    await page.goto("/work/spreadsheets", { waitUntil: "networkidle" });
    const buffer = iconv.encode(`id,title\n${id},Dvořák’s Tides\n`, "windows-1250");
    await page.locator("input[type=file]").setInputFiles({ name: "old.csv", mimeType: "text/csv", buffer });
    await page.getByText("Save it as an Excel workbook").waitFor();
    await page.getByLabel("The file’s encoding").selectOption("windows-1250");
    await page.getByRole("button", { name: "Apply the changes" }).click();
    await page.getByRole("button", { name: "Undo" }).waitFor();
    await server.settled();
    expect(await server.ask(`{ record(id: "${id}") { title } }`)).toEqual({ title: "Dvořák’s Tides" });
  });

  test("of an export is a sentence, and for a program still JSON", async () => {
    const { page } = tab;
    const [{ message }] = (await (await server.fetch("/export/nothing")).json()).errors;
    await page.goto("/export/nothing");
    expect(await page.innerText("body")).toBe(message);
  });
});
