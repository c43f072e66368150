import { expect, test } from "vitest";
import { Pacing } from "./pacing.ts";

test("full text waits for an import, and an index's first round does not", async () => {
  const pacing = new Pacing(new AbortController().signal);
  const order = [];
  const note = (name) => pacing.inTurn(name, async () => order.push(name));
  let text;
  await pacing.inTurn("read", async () => {
    text = note("text");
    await note("index");
    order.push("read");
  });
  await note("classify");
  await text;
  expect(order).toEqual(["index", "read", "classify", "text"]);
});

test("nothing waits once the process is stopping", async () => {
  const pacing = new Pacing(AbortSignal.abort());
  expect(await pacing.inTurn("read", () => pacing.inTurn("text", async () => "ran"))).toBe("ran");
});
