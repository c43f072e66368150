/** Letters that Unicode does not take apart into a plain letter and an accent. Stored keys depend on this list. */
const PLAIN: Record<string, string> = { ø: "o", ł: "l", đ: "d", ð: "d", þ: "th", æ: "ae", œ: "oe", ß: "ss", ı: "i" };
const ANY_OF_THEM = new RegExp(`[${Object.keys(PLAIN).join("")}]`, "g");

/** For a text in small letters that has lost its accents already: "łodz" gives "lodz". */
export const withPlainLetters = (text: string): string =>
  text.replace(ANY_OF_THEM, (letter) => PLAIN[letter] ?? letter);
