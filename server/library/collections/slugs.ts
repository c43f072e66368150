import anyAscii from "any-ascii";

const LONGEST = 64;
/** Where they cling to a word, these are a part of a name. */
const SIGNS: Record<string, string> = { "#": " sharp ", "+": " plus " };

/** In Latin letters, whatever the name's script. A `number` above 1 tells it from those of like names. */
export function slugOf(name: string, number = 1): string {
  const spelt = name
    .normalize("NFC")
    .replace(/(?<=\p{L}[#+]*)[#+](?![\p{L}\p{N}])/gu, (sign) => SIGNS[sign] ?? sign)
    .replace(/[^\p{L}\p{M}\p{N}]+/gu, " ");
  const end = number > 1 ? `-${number}` : "";
  const start = anyAscii(spelt)
    .toLowerCase()
    .replace(/[^a-z0-9 ]/g, "")
    .trim()
    .replace(/ +/g, "-")
    .slice(0, LONGEST - end.length)
    .replace(/-$/, "");
  return (start || "collection") + end;
}
