import { IDENTIFIER_SCHEMES, type IdentifierScheme, type Qualifiers } from "../qualifiers.ts";
import { isValidIsbn } from "./identifiers.ts";

interface SchemeShape {
  /** What may stand before the bare value. */
  label: RegExp;
  bare: RegExp;
  /** What stands before it in house form. */
  prefix: string;
  /** Without its label, it could as well be a report's number. */
  needsLabel?: true;
  isValid?(bare: string): boolean;
}

function isValidIssn(bare: string): boolean {
  const digits = [...bare.toUpperCase().replace("-", "")].map((digit) => (digit === "X" ? 10 : Number(digit)));
  return digits.reduce((sum, digit, at) => sum + digit * (8 - at), 0) % 11 === 0;
}

/** In the order in which they are tried. A report's number and "other" may be any text. */
const SHAPES: Partial<Record<IdentifierScheme, SchemeShape>> = {
  doi: { label: /^(?:https?:\/\/(?:dx\.)?doi\.org\/|doi:? ?)/i, bare: /^10\.\d{4,9}\/\S+$/, prefix: "" },
  isbn: {
    label: /^(?:urn:isbn:|ISBN:? ?)/i,
    bare: /^\d[\d -]{8,15}[\dX]$/i,
    prefix: "ISBN ",
    needsLabel: true,
    isValid: isValidIsbn,
  },
  issn: {
    label: /^(?:urn:issn:|ISSN:? ?)/i,
    bare: /^\d{4}-\d{3}[\dX]$/i,
    prefix: "ISSN ",
    needsLabel: true,
    isValid: isValidIssn,
  },
  arxiv: {
    label: /^arXiv: ?/i,
    bare: /^(?:\d{4}\.\d{4,5}|[\w.-]+\/\d{7})(?:v\d+)?$/,
    prefix: "arXiv:",
    needsLabel: true,
  },
  handle: {
    label: /^(?:https?:\/\/hdl\.handle\.net\/|hdl: ?)/i,
    bare: /^\d[\d.]*\/\S+$/,
    prefix: "hdl:",
    needsLabel: true,
  },
  urn: { label: /^/, bare: /^urn:\S+$/i, prefix: "" },
  url: { label: /^/, bare: /^https?:\/\/\S+$/i, prefix: "" },
};

export interface Identifier {
  scheme: IdentifierScheme;
  /** Without its label or its resolver's address. */
  bare: string;
}

function schemeByShape(text: string): IdentifierScheme {
  const fitting = Object.entries(SHAPES).find(
    ([, { label, bare, needsLabel }]) => (!needsLabel || label.test(text)) && bare.test(text.replace(label, "")),
  );
  return (fitting?.[0] as IdentifierScheme | undefined) ?? "report";
}

/** An identifier's scheme and bare value. Where nobody has said which scheme it has, its shape decides. */
export function identifierOf({ text, scheme: stated }: { text: string } & Pick<Qualifiers, "scheme">): Identifier {
  const scheme = IDENTIFIER_SCHEMES.find((one) => one === stated) ?? schemeByShape(text);
  return { scheme, bare: text.replace(SHAPES[scheme]?.label ?? "", "") };
}

/** The house form of an identifier that is said to be of a scheme. Nothing if its shape or check digit denies that. */
export function inScheme(text: string, scheme: IdentifierScheme): string | undefined {
  const shape = SHAPES[scheme];
  if (!shape) return text;
  const bare = text.replace(shape.label, "");
  return shape.bare.test(bare) && (shape.isValid?.(bare) ?? true) ? shape.prefix + bare : undefined;
}
