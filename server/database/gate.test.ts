import { expect, test } from "vitest";
import { Gate } from "./gate.ts";

test("a writer lets a reader finish first, but does not wait for ever", async () => {
  const [gate, order] = [new Gate(1), [] as string[]];
  const finish = gate.ahead();
  setImmediate(() => (order.push("read"), finish()));
  await gate.pass(async () => order.push("written"));
  expect(order).toEqual(["read", "written"]);

  gate.ahead();
  expect(await gate.pass(async () => "written")).toBe("written");
});
