import { expect, onTestFinished, test } from "vitest";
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

test("a task that hangs fails alone, at its limit, and a runaway pattern is named", async () => {
  const pool = createPool({ size: 1 });
  onTestFinished(() => pool.close());
  await expect(pool.run("extract", { ...request, template }, { timeLimitMs: 500 })).rejects.toThrow(/limit/);
  await expect(pool.run("extract", { ...request, template })).rejects.toThrow("(a+)+$");
  expect((await pool.run("extract", request)).values.title![0].text).toMatch(/^Tides/);
});
