import type { Definition, Fields } from "@/_lib/definitions";
import type { AgentKind } from "@/_lib/generated/graphql";
import { placeOfCursor } from "./fields/control";
import { type EditorField, linesIn, type Placed, type Typed, withFilled, withLine } from "./values/entry";

/** Where words that are pointed at go. */
interface Aim {
  /** The words are read as a value of this field. */
  readAs: Definition;
  fill(entry: EditorField, values: Placed[]): Typed;
}

type Detail = "orcid" | "ror" | "affiliations";

/** For a box among the details that takes words from the page, as long as the cursor is in it. */
export function takesWords(detail: Detail, at: number, kind: AgentKind): Record<string, string | number> {
  return { "data-detail": detail, "data-at": at, "data-kind": kind };
}

/** They fill the field in `box`, unless the cursor is in one of its details, such as a name's affiliations. */
export function aimIn(fields: Fields, field: Definition, box: Element | null | undefined, adds: boolean): Aim {
  const marks = box?.querySelector<HTMLElement>("[data-detail]:focus")?.dataset;
  if (!marks) {
    const at = placeOfCursor(box);
    return { readAs: field, fill: (entry, values) => withFilled(entry, values, { at, adds }) };
  }
  const detail = marks.detail as Detail;
  const at = Number(marks.at);
  const kind = marks.kind as AgentKind;
  return {
    readAs: fields.of(detail === "affiliations" ? "affiliation" : "note"),
    fill(entry, values) {
      const agent = { ...linesIn(entry).find((line) => line.at === at)?.agent, kind };
      const texts = values.map(({ text }) => text);
      const kept = adds ? (agent.affiliations ?? []) : [];
      const said = detail === "affiliations" ? [...kept, ...texts] : texts.join(" ");
      return withLine(entry, at, { agent: { ...agent, [detail]: said } });
    },
  };
}
