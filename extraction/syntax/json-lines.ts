import { InputError } from "../input-error.ts";

export interface JsonExample {
  entry: unknown;
  /** Its values, by their keys in small letters. */
  given: Map<string, unknown>;
  /** Throws, and says where it stands. */
  refuse(cause: string): never;
}

/** The examples in a file of JSON Lines, or in one JSON array or object. */
export function jsonEntries(text: string, name: string): JsonExample[] {
  const refuse = (where: string, cause: string): never => {
    throw new InputError("BAD_EXAMPLES", `${name}, ${where}: ${cause}`);
  };
  const parse = (json: string, where: string): unknown => {
    try {
      return JSON.parse(json);
    } catch {
      return refuse(where, `This is not JSON.${/[“”]/.test(json) ? " Its quotes are curly." : ""}`);
    }
  };
  const exampleOf = (entry: unknown, where: string): JsonExample => ({
    entry,
    given: new Map(Object.entries(entry ?? {}).map(([key, value]) => [key.trim().toLowerCase(), value])),
    refuse: (cause) => refuse(where, cause),
  });
  const inLine = (line: string, at: number): JsonExample | [] =>
    line.trim() ? exampleOf(parse(line.trim(), `line ${at + 1}`), `line ${at + 1}`) : [];
  const examples = /^\s*(?:\[|\{\s*\n)/.test(text)
    ? [parse(text, "the list")].flat().map((entry, at) => exampleOf(entry, `example ${at + 1}`))
    : text.split("\n").flatMap(inLine);
  if (examples.length === 0) throw new InputError("BAD_EXAMPLES", `${name} holds no examples.`);
  return examples;
}
