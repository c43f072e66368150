import { InputError } from "../input-error.ts";

/** The examples in a file of JSON Lines, or in one JSON array or object, each with its place for a message. */
export function jsonEntries(text: string, name: string): { entry: unknown; where: string }[] {
  const parse = (json: string, where: string): unknown => {
    try {
      return JSON.parse(json);
    } catch {
      const hint = /[“”]/.test(json) ? " Its quotes are curly." : "";
      throw new InputError("BAD_EXAMPLES", `${name}, ${where}: This is not JSON.${hint}`);
    }
  };
  const entries = /^\s*(?:\[|\{\s*\n)/.test(text)
    ? [parse(text, "the list")].flat().map((entry, at) => ({ entry, where: `example ${at + 1}` }))
    : text
        .split("\n")
        .flatMap((line, at) =>
          line.trim() ? { entry: parse(line.trim(), `line ${at + 1}`), where: `line ${at + 1}` } : [],
        );
  if (entries.length === 0) throw new InputError("BAD_EXAMPLES", `${name} holds no examples.`);
  return entries;
}
