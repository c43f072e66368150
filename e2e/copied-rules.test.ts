import { expect, test } from "vitest";
import * as app from "../app/_lib/fields.ts";
import { FIELDS, SINGLE_FIELDS } from "../extraction/values/model.ts";

// The app may not import these, so it has its own.

test("the editor knows the library's fields, and which of them take one value", () => {
  expect(app.FIELDS.toSorted()).toEqual(FIELDS.toSorted());
  expect(app.SINGLE_FIELDS).toEqual(SINGLE_FIELDS);
});
