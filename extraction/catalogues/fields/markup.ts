import { decodeHTMLStrict } from "entities";

const PLAIN = "0123456789+-−=()ni";
const SCRIPTS = { above: "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾ⁿⁱ", below: "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎ₙᵢ" };

/** Raised or lowered text in Unicode's own characters, if it has them all. */
export function scripted(text: string, where: keyof typeof SCRIPTS): string | undefined {
  const characters = [...text].map((character) => SCRIPTS[where][PLAIN.indexOf(character)]);
  return characters.every(Boolean) ? characters.join("") : undefined;
}

const SCRIPT_ELEMENT = /<((?:jats:)?(?:sup|sub|inf))>([^<>]*)<\/\1>/gi;
const ATTRIBUTES = /(?:\s+[\w:-]+="[^"<>]*")*/.source;
const STYLE_TAG = new RegExp(
  `</?(?:(?:jats:)?(?:i|b|u|a|em|strong|sc|scp|span|font|italic|bold)|mml:\\w+)${ATTRIBUTES}>`,
  "gi",
);
const BLOCK_TAG = new RegExp(
  `</?(?:(?:jats:)?(?:p|div|h[1-6]|[ou]l|li)|jats:(?:sec|title))${ATTRIBUTES}>|<br ?/?>`,
  "gi",
);
const ENTITY = /&#?\w+;/g;

/**
 * Catalogues keep italics, paragraphs and raised text as HTML or JATS, and often leave "&amp;" as they got it.
 * Any other angle brackets are the text's own.
 */
export function withoutMarkup(text: string): string {
  const hasTags = /<\/|<br ?\/>/i.test(text);
  const bare = hasTags
    ? text
        .replace(STYLE_TAG, "")
        .replace(BLOCK_TAG, "\n\n")
        .replace(
          SCRIPT_ELEMENT,
          (_, name: string, inner: string) => scripted(inner, /sup/i.test(name) ? "above" : "below") ?? inner,
        )
    : text;
  return bare.replace(ENTITY, (entity) => decodeHTMLStrict(entity));
}

/** An element that is no known markup may be a fault of the export, or what the work is about. Only a person can tell. */
export const hasElement = (text: string): boolean => /<([\w:]+)[^<>]*>.*<\/\1>/s.test(text);
