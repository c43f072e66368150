import fc from "fast-check";
import { expect, test } from "vitest";
import { orderBy } from "./numbers.ts";

test("an order's numbers sort as the first bytes of their texts do", () => {
  const order = orderBy("title", 12);
  const text = fc.string({ unit: fc.constantFrom("a", "b", " ", "é", "港"), maxLength: 16 });
  fc.assert(
    fc.property(text, text, (one, other) => {
      const steps = order.attributes.map((name) => Math.sign(order.of(one)[name] - order.of(other)[name]));
      expect(steps.find(Boolean) ?? 0).toBe(
        Buffer.from(one).subarray(0, 12).compare(Buffer.from(other).subarray(0, 12)),
      );
    }),
    { seed: 15, numRuns: 500 },
  );
});
