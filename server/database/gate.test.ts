import { expect, test } from "vitest";
import { Gate } from "./gate.ts";

test("a writer lets a reader finish first, but does not wait for ever", async () => {
  const [gate, order] = [new Gate(1), [] as string[]];
  const reading = gate.ahead(() => new Promise((resolve) => setImmediate(() => resolve(order.push("read")))));
  await Promise.all([gate.pass(async () => order.push("written")), reading]);
  expect(order).toEqual(["read", "written"]);

  void gate.ahead(() => new Promise(() => {}));
  expect(await gate.pass(async () => "written")).toBe("written");
});
