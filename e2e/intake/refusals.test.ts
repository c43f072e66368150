import iconv from "iconv-lite";
import { chromium } from "playwright-core";
import { beforeAll, expect, test } from "vitest";
import { findProgram } from "../testing/services.ts";
import { needing, useRecto } from "../testing/suites.ts";

needing(["chromium"], "a refusal in the browser", () => {
  const server = useRecto({ RECTO_MEILISEARCH: "off" });
  let page;
  beforeAll(async () => {
    const browser = await chromium.launch({ executablePath: findProgram("chromium") });
    const context = await browser.newContext({ baseURL: server.url });
    const [name, value] = (await server.person("CATALOGUER")).cookie.split("=");
    await context.addCookies([{ name, value, url: server.url }]);
    page = await context.newPage();
    page.setDefaultTimeout(110_000);
    return () => browser.close();
  });

  test("of a CSV file in a code page lets the person name that", async () => {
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
    const [{ message }] = (await (await server.fetch("/export/nothing")).json()).errors;
    await page.goto("/export/nothing");
    expect(await page.innerText("body")).toBe(message);
  });
});
