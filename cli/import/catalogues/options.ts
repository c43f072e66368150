import { InputError } from "../../../extraction/input-error.ts";
import { type LeftoverChoice, OMIT } from "../../../server/library/intake/catalogues/mapping.ts";

export interface CatalogueFlags {
  map?: string[];
  local?: string[];
  note?: string[];
  omit?: string[];
  encoding?: string;
  dryRun?: boolean;
  /** False with `--no-catalogues`. */
  catalogues?: boolean;
}

/** A column's heading may have a "=" in it, and a field's name cannot. */
function pairOf(text: string): { name: string; to?: string } {
  const [, name, to] = /^(.+)=([^=]+)$/s.exec(text) ?? [];
  return name && to ? { name: name.trim(), to: to.trim() } : { name: text.trim() };
}

export function choicesOf({ map = [], local = [], note = [], omit = [] }: CatalogueFlags): LeftoverChoice[] {
  const unpaired = map.find((text) => !pairOf(text).to);
  if (unpaired !== undefined)
    throw new InputError(
      "BAD_INPUT",
      `--map takes NAME=FIELD, such as "dc.subject.other=subject", and not "${unpaired}".`,
    );
  return [
    ...map.map(pairOf),
    ...local.map((text) => ({ ...pairOf(text), local: true })),
    ...note.map((name) => ({ name, to: "note" })),
    ...omit.map((name) => ({ name, to: OMIT })),
  ];
}
