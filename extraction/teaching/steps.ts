import { escapePattern } from "../syntax/pattern.ts";
import type { Step } from "../templates/model.ts";
import { houseForm } from "../values/house-form.ts";
import type { Beginning } from "./beginnings.ts";
import type { Sighting } from "./sighting.ts";

/** What they all start with. */
function commonStart([first = "", ...others]: string[]): string {
  const letters = [...first];
  const differs = letters.findIndex((letter, at) => others.some((other) => [...other][at] !== letter));
  return differs < 0 ? first : letters.slice(0, differs).join("");
}

/** Ways of getting from a run's text to the value, the simplest first. */
export function stepsOf(field: string, { places }: Beginning, sightings: Sighting[]): Step[][] {
  const printed = sightings.flatMap(({ lines }, example) => lines[places[example]?.begin ?? -1]?.text ?? []);
  const given = sightings.map(({ values }) => values[0] ?? "");
  if (field === "date") {
    const isYear = given.every((date) => houseForm(field, date)?.length === 4);
    return [[], ...(isYear ? [[{ kind: "take" as const, pattern: String.raw`\b(?:1[89]|20)\d\d\b` }]] : [])];
  }
  if (field === "identifier") return [[], ...numberSteps(given, printed)];
  // A label that runs into its value: "Abstract: We show".
  const label = /^\p{L}[\p{L} ]{0,30}?\s*[:.—–]+|^by\b/iu.exec(commonStart(printed))?.[0];
  return label ? [[{ kind: "replace", pattern: String.raw`\A${escapePattern(label)}\s*`, with: "" }], []] : [[]];
}

/** The figures alone are taken from the page, and get the series' name as the examples spell it. */
function numberSteps(given: string[], printed: string[]): Step[][] {
  const series = commonStart(given.map((text) => /^\D*/.exec(text)![0]));
  const lead = /\p{L}+\W*$/u.exec(commonStart(printed.map((text) => /^\D*/.exec(text)![0])))?.[0] ?? "";
  const figures = String.raw`(\d(?:\w|[-–—./,:]+\w)*)`;
  const as = `${series.replaceAll("$", "$$$$")}$1`;
  return [escapePattern(lead) + figures, figures].map((pattern) => [{ kind: "take", pattern, ...(series && { as }) }]);
}
