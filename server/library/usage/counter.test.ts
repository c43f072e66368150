import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { type Burst, type Count, keyOf, tally, type Use } from "./clicks.ts";
import { UseCounter } from "./counter.ts";
import { monthsOf } from "./period.ts";

const VIEW: Use = { kind: "views", recordId: "one", collectionId: "shelf" };

beforeEach(() => void vi.useFakeTimers({ now: new Date("2026-01-31T23:50:00Z") }));
afterEach(() => void vi.useRealTimers());

/** Servers that write to one place. */
function servers(count: number) {
  const latest = new Map<string, number>();
  const place = { counts: [] as Count[], writes: 0, isDown: false };
  async function write(bursts: Burst[]): Promise<void> {
    if (place.isDown) throw new Error("The database is down.");
    place.writes++;
    place.counts.push(...tally(bursts, latest));
  }
  const counters = Array.from({ length: count }, () => new UseCounter(write, { warn() {} }));
  function click(server = 0, reader = "Ada", use = VIEW): void {
    counters[server].note(
      Promise.resolve({ ...use, key: keyOf(use, "", reader), first: Date.now(), last: Date.now() }),
    );
  }
  return { place, counters, click, views: () => place.counts.reduce((sum, { views }) => sum + views, 0) };
}

test.each([
  [[0, 1], 1],
  [[0, 30], 1],
  [[0, 31], 2],
  [[0, 25, 25, 25, 25], 1],
  [[0, 5, 40, 5], 2],
])("clicks after pauses of %j seconds count as %i, on one server or by turns on two", async (pauses, expected) => {
  for (const count of [1, 2]) {
    const { counters, click, views } = servers(count);
    for (const [at, seconds] of pauses.entries()) {
      await vi.advanceTimersByTimeAsync(seconds * 1000);
      click(at % count);
    }
    for (const counter of counters.toReversed()) await counter.close();
    expect(views()).toBe(expected);
  }
});

test("many readers cost one write, which comes by itself", async () => {
  const { place, click } = servers(1);
  for (let reader = 0; reader < 20; reader++) click(0, `Reader ${reader}`);
  click(0, "Reader 0", { ...VIEW, kind: "downloads" });
  await vi.advanceTimersByTimeAsync(9000);
  expect(place.writes).toBe(0);
  await vi.advanceTimersByTimeAsync(1000);
  expect(place).toMatchObject({ writes: 1, counts: [{ month: "2026-01", views: 20, downloads: 1 }] });
});

test("what cannot be written waits, and counts in its own month", async () => {
  const { place, click } = servers(1);
  place.isDown = true;
  click();
  await vi.advanceTimersByTimeAsync(700_000);
  click();
  place.isDown = false;
  await vi.advanceTimersByTimeAsync(10_000);
  expect(place.counts.map(({ month, views }) => [month, views])).toEqual([
    ["2026-01", 1],
    ["2026-02", 1],
  ]);
});

test("a period is twelve months unless told, and has to make sense", () => {
  expect(monthsOf({})).toEqual(monthsOf({ from: "2025-02", to: "2026-01" }));
  expect(monthsOf({ from: "2025-12" })).toEqual(["2025-12", "2026-01"]);
  expect(() => monthsOf({ from: "2026-13" })).toThrow(/like 2026-03/);
  expect(() => monthsOf({ from: "2026-02" })).toThrow(/after the last/);
  expect(() => monthsOf({ from: "1900-01" })).toThrow(/600 months/);
});
