import type { Properties } from "../layout/model.ts";
import { readValues } from "../values/house-form.ts";
import type { Field } from "../values/model.ts";
import { PLAUSIBLE, plausibility } from "../values/plausibility.ts";
import { type Candidate, candidateOn } from "./candidate.ts";
import { isInMargin, type Sheet } from "./sheet.ts";

// Proposers that are too often wrong to give a value by themselves, but that confirm one which the page also has.

const PROPERTIES: [keyof Properties, Field][] = [
  ["title", "title"],
  ["author", "creator"],
  ["created", "date"],
];

export function fromProperties(properties: Properties): Candidate[] {
  const origin = { rule: "in the file's properties" };
  const candidate = (field: Field, printed: string | undefined, score: number): Candidate[] => {
    const readings = readValues(field, printed ?? "").map((reading) => ({ ...reading, origin }));
    if (readings.length === 0 || plausibility(field, printed ?? "") < PLAUSIBLE) return [];
    const doubts = ["It comes from the file's properties, which are often wrong."];
    return [{ field, proposer: "properties", readings, score, doubts, lines: [] }];
  };
  return [
    ...PROPERTIES.flatMap(([property, field]) => candidate(field, properties[property], -2)),
    ...candidate("subject", properties.keywords, 0.5),
  ];
}

export function fromRunningHeads(sheets: Sheet[]): Candidate[] {
  const verdict = { score: -2.5, rule: "in the running head", doubts: ["It comes from a running head."] };
  return sheets.flatMap((sheet) =>
    sheet.lines
      .filter((line) => isInMargin(line, sheet) && (line.role === "text" || line.role === "names"))
      .map((line): Candidate => {
        const field = line.role === "names" ? "creator" : "title";
        const readings = readValues(field, line.text);
        return { ...candidateOn(sheet.page, [line], field, readings, verdict), proposer: "running head" };
      })
      .filter(({ readings }) => readings.length > 0),
  );
}
