/** Prisma writes a statement for each length of a list. Long ones would fill the room, and seldom come again. */
const MOST_PARAMETERS = 8;
/** Each keeps its plan in the database's memory. */
const MOST_STATEMENTS = 300;

/** Gives the name under which a statement is prepared, or nothing if it is to be parsed and planned anew. */
export type StatementNamer = (text: string, parameters: number) => string | undefined;

/** In WebAssembly, parsing and planning a small statement takes longer than running it. */
export function statementNamer(): StatementNamer {
  const names = new Map<string, string>();
  return (text, parameters) => {
    // Several statements in one text cannot be prepared.
    if (text.includes(";") || parameters > MOST_PARAMETERS) return undefined;
    if (!names.has(text) && names.size < MOST_STATEMENTS) names.set(text, `recto_${names.size}`);
    return names.get(text);
  };
}
