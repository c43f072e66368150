import { createRequire } from "node:module";
import { present } from "../phrases.ts";
import type { Work } from "../work.ts";
import { type CslItem, cslOf } from "./csl.ts";
import { authorsOf, oneLine } from "./reference.ts";
import { type CslElement, englishLocale, type StyleName, styleNamed } from "./styles.ts";

/** A stretch of a citation. It is plain text, never markup. */
export interface CitationRun {
  text: string;
  italic: boolean;
}

interface Engine {
  setOutputFormat(name: string): void;
  updateItems(ids: string[]): void;
  makeBibliography(): [unknown, string[]];
}

interface Citeproc {
  Engine: new (system: { retrieveLocale(): CslElement; retrieveItem(): CslItem }, style: CslElement) => Engine;
  Output: { Formats: Record<string, object> };
}

// Control characters, which `oneLine` has taken out of every value.
const ITALIC = "\u0001";
/** The processor would take "<i>" in a title for markup. */
const LESS_THAN = "\u0002";

/** No style prints more names than this, but the processor would work through thousands. APA also prints the last. */
const MOST_NAMES = 25;

/** IEEE's number for a reference, which belongs to the list in which it will stand. */
const NUMBER = /^\[1\]/;
/** What IEEE's style leaves between a series and a publisher. */
const STRAY_STOP = ". , ";

const engines = new Map<StyleName, Engine>();
let current: CslItem;

/** Made on first use, so that the server starts without it. */
function engineFor(style: StyleName): Engine {
  const known = engines.get(style);
  if (known) return known;
  const citeproc = createRequire(import.meta.url)("citeproc") as Citeproc;
  citeproc.Output.Formats.runs ??= {
    ...citeproc.Output.Formats.text,
    "@font-style/italic": (_state: unknown, text: string) => (text ? ITALIC + text + ITALIC : ""),
  };
  const engine = new citeproc.Engine({ retrieveLocale: englishLocale, retrieveItem: () => current }, styleNamed(style));
  engine.setOutputFormat("runs");
  engines.set(style, engine);
  return engine;
}

function guarded(_variable: string, value: unknown): unknown {
  if (typeof value === "string") return oneLine(value).replaceAll("<", LESS_THAN);
  return Array.isArray(value) && value.length > MOST_NAMES ? [...value.slice(0, MOST_NAMES), value.at(-1)] : value;
}

function processed(engine: Engine, work: Work, style: StyleName): CitationRun[] {
  current = JSON.parse(JSON.stringify(cslOf(work), guarded)) as CslItem;
  // Without a language, a title would be given the capitals of English.
  if (/(?![A-Za-z])\p{L}/u.test(work.title?.text ?? "")) current.language ??= "und";
  // The engine would remember a record as it was before an edit.
  engine.updateItems([]);
  engine.updateItems([current.id]);
  const [, [entry = ""]] = engine.makeBibliography();
  return (style === "IEEE" ? entry.replace(NUMBER, "").replace(STRAY_STOP, ", ") : entry)
    .trim()
    .replaceAll(LESS_THAN, "<")
    .split(ITALIC)
    .map((text, at) => ({ text, italic: at % 2 === 1 }))
    .filter(({ text }) => text !== "");
}

/** A work's entry in a list of references. */
export function citationOf(work: Work, style: StyleName): CitationRun[] {
  const engine = engineFor(style);
  try {
    return processed(engine, work, style);
  } catch {
    // Some texts break the processor, such as the given name "constructor". That must cost neither this page nor the next.
    engines.delete(style);
    const names = authorsOf(work).map(({ text }) => text);
    return [{ text: present(names.join("; "), work.date, work.title?.text, work.url).join(". "), italic: false }];
  }
}

export const textOfRuns = (runs: CitationRun[]): string => runs.map(({ text }) => text).join("");
