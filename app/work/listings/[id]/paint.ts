import type { CSSProperties } from "react";
import { elementAt, holderOf, type PlaceInPage, rangeOf } from "./places";

const LOOKS = {
  kept: "outline: 1px solid #3f8a5c !important",
  repaired: "outline: 2px solid #c98a00 !important",
  discarded: "outline: 1px dashed #888 !important; opacity: 0.55 !important",
  chosen: "outline: 3px solid #8a3324 !important",
};
/** Loose text has no box of its own to draw a line around. */
const LOOSE_LOOKS: typeof LOOKS = {
  kept: "background: #3f8a5c18",
  repaired: "background: #c98a0030",
  discarded: "text-decoration: line-through #888",
  chosen: "background: #8a332440",
};

export interface Marks {
  records: { places: PlaceInPage[]; look: keyof typeof LOOKS }[];
  /** A link lies on the words of another field, so it is underlined. */
  fields: { hue: number; isLink: boolean; found: PlaceInPage[]; pointed: PlaceInPage[] }[];
}

export const hueOf = (at: number): number => (45 + at * 137) % 360;
export const tint = (at: number): CSSProperties => ({ "--hue": hueOf(at) }) as CSSProperties;

/** Marks the page without changing its text. Gives what takes the marks off again. */
export function paint(page: Document, { records, fields }: Marks): () => void {
  const { CSS: styles, Highlight: Marker } = page.defaultView as unknown as typeof globalThis;
  const rules = Object.entries(LOOKS).map(
    ([look, css]) => `[data-look="${look}"] { ${css}; outline-offset: -1px !important }`,
  );
  function highlight(places: PlaceInPage[], css: string): void {
    const name = `recto-${rules.length}`;
    const marker = new Marker();
    for (const range of places.flatMap((place) => rangeOf(page, place) ?? [])) marker.add(range);
    styles.highlights.set(name, marker);
    rules.push(`::highlight(${name}) { ${css} }`);
  }

  for (const [look, css] of Object.entries(LOOSE_LOOKS)) {
    const places = records.flatMap((record) => (record.look === look ? record.places : []));
    highlight(
      places.filter(({ text }) => text),
      css,
    );
    for (const { at, text } of places) if (!text) elementAt(page, at)?.setAttribute("data-look", look);
  }
  for (const { hue, isLink, found, pointed } of fields) {
    const line = `text-decoration: underline hsl(${hue} 85% 38%)`;
    highlight(found, isLink ? `${line} 2px` : `color: #000; background: hsl(${hue} 80% 85%)`);
    highlight(pointed, isLink ? `${line} 4px` : `color: #000; background: hsl(${hue} 90% 66%)`);
  }
  const sheet = Object.assign(page.createElement("style"), { textContent: rules.join("\n") });
  sheet.dataset.own = "";
  page.head.append(sheet);
  return () => {
    sheet.remove();
    styles.highlights.clear();
    for (const element of page.querySelectorAll("[data-look]")) element.removeAttribute("data-look");
  };
}

/** Scrolls the frame, and not the window around it. */
export function bringIntoView(page: Document, place: PlaceInPage | undefined): void {
  const range = place && rangeOf(page, place);
  const box = range && (range.collapsed ? holderOf(range) : range)?.getBoundingClientRect();
  const frame = page.defaultView;
  if (box && frame)
    frame.scrollBy({
      top: box.top - frame.innerHeight / 3,
      left: box.left > frame.innerWidth || box.left < 0 ? box.left - 40 : 0,
    });
}

const USUAL =
  "html { background: #fff; color: #000 } [data-href] { color: #00e; cursor: pointer } img:not([src]) { max-width: 8rem; max-height: 4rem }";

/** A page's own styles may hide what its scripts would have shown. */
export function restyle(page: Document, isPlain: boolean): () => void {
  for (const style of page.querySelectorAll<HTMLStyleElement>("style:not([data-own])")) style.disabled = isPlain;
  const styled = isPlain
    ? [...page.querySelectorAll("[style]")].map((element) => ({ element, style: element.getAttribute("style") ?? "" }))
    : [];
  for (const { element } of styled) element.removeAttribute("style");
  const sheet = Object.assign(page.createElement("style"), { textContent: USUAL });
  sheet.dataset.own = "";
  page.head.prepend(sheet);
  return () => {
    sheet.remove();
    for (const { element, style } of styled) element.setAttribute("style", style);
  };
}
