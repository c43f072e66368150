import { isNonEmpty } from "../../../common/non-empty.ts";
import type { Properties } from "../../layout/model.ts";
import { readValues } from "../../values/house-form.ts";
import type { Field } from "../../values/model.ts";
import { PLAUSIBLE, plausibility } from "../../values/plausibility.ts";
import { similarity } from "../../values/text.ts";
import { isInMargin, type PreparedPage } from "../prepared-page.ts";
import { type Candidate, candidateOn } from "./candidate.ts";
import type { Grounds } from "./clues.ts";

// Witnesses that are too often wrong to give a value by themselves, but that confirm one which the page also has.

const PROPERTIES: [keyof Properties, Field][] = [
  ["title", "title"],
  ["author", "creator"],
  ["keywords", "subject"],
];

export function fromProperties(properties: Properties, title: string): Candidate[] {
  const findings: Grounds = {
    evidence: {},
    rule: "in the file's properties",
    doubts: [{ code: "from-properties" }],
  };
  return PROPERTIES.flatMap(([property, field]) => {
    const printed = properties[property] ?? "";
    const readings = readValues(field, printed);
    const isSound = isNonEmpty(readings) && plausibility(field, printed) >= PLAUSIBLE;
    if (field === "subject" && similarity(printed, title) > 0.7) return [];
    return isSound ? { field, witness: "properties", readings, lines: [], ...findings } : [];
  });
}

export function fromRunningHeads(page: PreparedPage): Candidate[] {
  const findings: Grounds = { evidence: {}, rule: "in the running head", doubts: [{ code: "from-running-head" }] };
  return page.lines
    .filter((line) => isInMargin(line, page) && (line.role === "text" || line.role === "names"))
    .flatMap((line) => {
      const field = line.role === "names" ? "creator" : "title";
      const readings = readValues(field, line.text.replace(/^\d+ | \d+$/g, ""));
      return isNonEmpty(readings) ? candidateOn(page.layout, [line], field, readings, findings, "running head") : [];
    });
}
