import { constants, deflateRawSync } from "node:zlib";
import { expect, onTestFinished, test } from "vitest";
import { saved } from "../../e2e/testing/made-up/reports.ts";
import { processesFrom } from "../../e2e/testing/processes.ts";
import { eventually } from "../../e2e/testing/recto.ts";
import { block, layout, page } from "../layout/testing/pages.ts";
import { createPool } from "./pool.ts";

const request = { layout: layout([page([block(`Tides of the Estuary ${"a".repeat(40)}!`, { top: 200, size: 20 })])]) };
const template = '<structdef><title><begin>matches("(a+)+$")</begin></title></structdef>';

test("a task that comes while the pool closes is refused, and does not wait for ever", async () => {
  const pool = createPool({ size: 1 });
  await pool.run("extract", request);
  const closing = pool.close();
  await expect(pool.run("extract", request)).rejects.toThrow("closed");
  await closing;
});

test("a small PDF that inflates past the limit on memory fails alone, with the cause", async () => {
  const pool = createPool({ size: 1 });
  onTestFinished(() => pool.close());
  const megabyte = deflateRawSync(Buffer.alloc(2 ** 20, " "), { finishFlush: constants.Z_FULL_FLUSH });
  const stream = Buffer.concat([Buffer.of(0x78, 0x9c), ...Array(1500).fill(megabyte), deflateRawSync("")]);
  const pdf = Buffer.concat([
    Buffer.from(`%PDF-1.4\n1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj\n2 0 obj<</Type/Pages/Kids[3 0 R]/Count 1>>endobj
3 0 obj<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Contents 4 0 R>>endobj
4 0 obj<</Filter/FlateDecode/Length ${stream.length}>>stream\n`),
    stream,
    Buffer.from("\nendstream endobj\ntrailer<</Root 1 0 R>>\n%%EOF"),
  ]);
  await expect(pool.run("read", { file: saved({ pdf })[0] })).rejects.toThrow("memory limit of 1000 MB");
  expect((await pool.run("extract", request)).values.title![0].text).toMatch(/^Tides/);
});

test("idle processes end, and others start for the next task", async () => {
  const pool = createPool({ size: 1, idleMs: 50 });
  onTestFinished(() => pool.close());
  const readers = () => processesFrom(process.pid).filter(({ command }) => command.includes("pool/worker"));
  const others = readers().map(({ pid }) => pid);
  const own = () => readers().filter(({ pid }) => !others.includes(pid));
  await pool.run("extract", request);
  expect(own()).toHaveLength(1);
  await eventually(async () => own().length === 0);
  expect((await pool.run("extract", request)).values.title![0].text).toMatch(/^Tides/);
});

test("a task that hangs fails alone, at its limit, and a runaway pattern is named", async () => {
  const pool = createPool({ size: 1 });
  onTestFinished(() => pool.close());
  await expect(pool.run("extract", { ...request, template }, { timeLimitMs: 500 })).rejects.toThrow(/limit/);
  await expect(pool.run("extract", { ...request, template })).rejects.toThrow("(a+)+$");
  expect((await pool.run("extract", request)).values.title![0].text).toMatch(/^Tides/);
});
