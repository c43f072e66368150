import { expect, test } from "vitest";
import { block, layout, page } from "../layout/testing/pages.ts";
import { nameClass } from "./naming.ts";
import { signatureOf } from "./signature.ts";

const TITLES = ["Tides of the Lower Estuary", "Winter Gales", "Silting Behind Breakwaters"];

/** The name of three covers that have these lines in common. */
function nameOf(...fixed) {
  const lines = fixed.map((text, at) => block(text, { top: 400 + 60 * at }));
  return nameClass(TITLES.map((text) => signatureOf(layout([page([block(text, { top: 150, size: 20 }), ...lines])]))));
}

test.each([
  [["Harbour Research Laboratory, Norhaven", "Tidal Bulletin"], "Harbour Research Laboratory: Tidal Bulletin"],
  [["Writers of reports keep their rights"], "Like “Tides of the Lower Estuary”"],
  [["Norhaven Harbour, VA 24061"], "Like “Tides of the Lower Estuary”"],
  [["Thesis presented to the Tidal Faculty"], "Thesis presented to the Tidal Faculty"],
])("covers that share %j are named %s", (fixed, name) => {
  expect(nameOf(...fixed)).toBe(name);
});
