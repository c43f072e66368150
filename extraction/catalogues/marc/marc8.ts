// MARC-8, as the Library of Congress specifies it. Only the code tables come from a package, since its decoder knows
// few of the escape sequences.

import { createRequire } from "node:module";

type CharacterSet = Partial<Record<number, [codePoint: number, isCombining: 0 | 1]>>;

/** The final bytes of the escape sequences that name them. */
const SETS = { ascii: 0x42, ansel: 0x45, eastAsian: 0x31 };
const ESCAPE = 0x1b;
/** After the escape: a set by one letter, or "$" for several bytes, the half that it is for, and its final byte. */
const DESIGNATION = /^(?:([gbps])|(?=[$(,)-])\$?([(,)-])?!?([1-4BENQS]))/;
/** ANSEL's own, where the tables lack them or have the older choice. One mark spans both letters of a ligature. */
const AMENDED: CharacterSet = {
  0xae: [0x2bc, 0],
  0xc7: [0xdf, 0],
  0xc8: [0x20ac, 0],
  0xeb: [0x361, 1],
  0xfa: [0x360, 1],
};
/** The tables have stand-ins for these. */
const AMENDED_EAST_ASIAN: CharacterSet = {
  0x217559: [0x212c4, 0],
  0x222a34: [0x2251b, 0],
  0x223339: [0x22c4d, 0],
  0x6f7625: [0x318d, 0],
  0x6f773c: [0xc717, 0],
};
const SECOND_HALVES = /[\uFE21\uFE23]/g;

let tables: Partial<Record<number, CharacterSet>> | undefined;

function characterOf(set: number, code: number): CharacterSet[number] {
  tables ??= createRequire(import.meta.url)("marc8/lib/marc8_mapping.js").CODESETS as Record<number, CharacterSet>;
  const table = tables[set]!;
  if (set === SETS.eastAsian) return AMENDED_EAST_ASIAN[code & 0x7f7f7f] ?? table[code & 0x7f7f7f];
  // A set may be put in either half.
  return (set === SETS.ansel ? AMENDED[code | 0x80] : undefined) ?? table[code] ?? table[code ^ 0x80];
}

/** One subfield, with each mark after its letter. A byte that stands for nothing gives U+FFFD. */
export function decodeMarc8(bytes: Buffer): string {
  const halves: [low: number, high: number] = [SETS.ascii, SETS.ansel];
  let text = "";
  let marks = "";
  for (let at = 0; at < bytes.length; at++) {
    const byte = bytes.readUInt8(at);
    const designation = byte === ESCAPE ? DESIGNATION.exec(bytes.toString("latin1", at + 1, at + 5)) : null;
    if (designation) {
      const [whole, short, half = "(", final] = designation;
      halves[")-".includes(half) ? 1 : 0] = short === "s" ? SETS.ascii : (short ?? final!).charCodeAt(0);
      at += whole.length;
      continue;
    }
    // Spaces and controls belong to no half.
    const set = byte <= 0x20 ? SETS.ascii : byte >= 0x80 && byte < 0xa0 ? SETS.ansel : halves[byte < 0x80 ? 0 : 1];
    const width = set === SETS.eastAsian && at + 3 <= bytes.length ? 3 : 1;
    const isPlain = set === SETS.ascii && byte < 0x80;
    const [codePoint, isCombining] = isPlain ? [byte] : (characterOf(set, bytes.readUIntBE(at, width)) ?? [0xfffd]);
    at += width - 1;
    if (isCombining) marks += String.fromCodePoint(codePoint);
    else {
      text += String.fromCodePoint(codePoint) + marks;
      marks = "";
    }
  }
  return withReferences(text + marks).replace(SECOND_HALVES, "");
}

/** What MARC-8 has no code for is written as "&#x2019;". */
export const withReferences = (text: string): string =>
  text.replace(/&#x([\da-f]{4,5});/gi, (_, hex: string) => String.fromCodePoint(Number.parseInt(hex, 16)));
