const PLAIN = "0123456789+-−=()ni";
const SCRIPTS = { above: "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾ⁿⁱ", below: "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎ₙᵢ" };

/** Raised or lowered text in Unicode's own characters, if it has them all. */
export function scripted(text: string, where: keyof typeof SCRIPTS): string | undefined {
  const characters = [...text].map((character) => SCRIPTS[where][PLAIN.indexOf(character)]);
  return characters.every(Boolean) ? characters.join("") : undefined;
}

const SCRIPT_ELEMENT = /<(sup|sub|inf)>([^<>]*)<\/\1>/gi;
const STYLE_TAG = /<\/?(?:i|b|em|strong|sc|scp|span(?: (?:class|style)="[^"<>]*")?)>/gi;

/** Reference managers keep italics, raised and lowered text as HTML. Any other angle brackets are the text's own. */
export function withoutMarkup(text: string): string {
  if (!text.includes("</")) return text;
  return text
    .replace(STYLE_TAG, "")
    .replace(
      SCRIPT_ELEMENT,
      (_, name: string, inner: string) => scripted(inner, /sup/i.test(name) ? "above" : "below") ?? inner,
    );
}
