import type { AgentKind } from "@/_lib/generated/graphql";
import { wordsIn } from "../../../../common/respelling";
import {
  type EditorField,
  joined,
  type Line,
  linesIn,
  partsIn,
  type Placed,
  type Typed,
  withLine,
  withText,
} from "./entry";

/** "Hydro, Acme" is "Acme Hydro" again, if that is how it was printed or typed. */
function uninverted({ text, printed }: Line): string {
  const [family, ...given] = text.split(", ");
  const turned = [...given, family].join(" ");
  const spaced = (words: string): string => ` ${wordsIn(words).join(" ")} `;
  return printed !== undefined && spaced(printed).includes(spaced(turned)) ? turned : text;
}

/** Says whose name a line is. The library inverts a person's when it is saved. */
export function withKind(entry: EditorField, line: Line, kind: AgentKind | undefined): Typed {
  const text = kind === "BODY" ? uninverted(line) : line.text;
  return withLine(entry, line.at, { text, agent: kind && { ...line.agent, kind } });
}

/** The lines that were read from the same words on the page as this one. */
const readWith = (entry: EditorField, line: Line): Line[] =>
  linesIn(entry).filter(({ box, printed }) => box && printed === line.printed);

/** The words that were pointed at, if they were taken for several names and this is one: "Acme Power and Light". */
export function wholeOf(entry: EditorField, line: Line): string | undefined {
  return line.box && readWith(entry, line).length > 1 ? line.printed?.replace(/(?:\s|(?<= );)+/g, " ") : undefined;
}

/** Puts those words, as one body, in the place of all the names that were read from them. */
export function withWhole(entry: EditorField, line: Line, whole: string): Typed {
  const parted = readWith(entry, line);
  const first = Math.min(line.at, ...parted.map(({ at }) => at));
  const others = partsIn(entry).filter((_, at) => !parted.some((one) => one.at === at));
  const place = { text: whole, page: line.page, box: line.box };
  const typed = withText(entry, joined(entry.field, others.toSpliced(first, 0, whole)), [place]);
  return withLine({ ...entry, typed }, first, { agent: { kind: "BODY" } });
}

/** Takes a name that the library has. What was said of the line for this work stays, unless it is now another's name. */
export function withKnownName(entry: EditorField, at: number, known: Placed): Typed {
  const typed = withText(entry, joined(entry.field, partsIn(entry).with(at, known.text)));
  const had = linesIn({ ...entry, typed }).find((line) => line.at === at)?.agent;
  const { kind, orcid = null, ror = null } = known.agent ?? {};
  const agent = kind ? { ...had, kind, orcid: orcid ?? had?.orcid, ror: ror ?? had?.ror } : had;
  return withLine({ ...entry, typed }, at, { agent });
}
