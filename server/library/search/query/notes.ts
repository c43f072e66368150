/** A part of a query that was not taken as it stands. */
export type Note =
  | { code: "OPEN_QUOTE" | "OPEN_BRACKET" | "STRAY_BRACKET" | "EMPTY_BRACKETS" }
  | { code: "DANGLING"; operator: string }
  | { code: "UNKNOWN_FIELD"; field: string }
  | { code: "BAD_RANGE" | "NO_WORDS" | "AS_BEGINNING" | "AS_MISSPELT"; part: string };

export function worded(note: Note): string {
  switch (note.code) {
    case "OPEN_QUOTE":
      return "A quotation mark is not closed, so what follows it was searched as separate words.";
    case "OPEN_BRACKET":
      return "A bracket is not closed, so it was closed at the end.";
    case "STRAY_BRACKET":
      return "A closing bracket has no opening one, so it was left out.";
    case "EMPTY_BRACKETS":
      return "A pair of brackets is empty, so it was left out.";
    case "DANGLING":
      return `${note.operator} lacks something to ${note.operator === "NOT" ? "exclude" : "join"}, so it was left out.`;
    case "UNKNOWN_FIELD":
      return `There is no field “${note.field}”, so it was searched as a word.`;
    case "BAD_RANGE":
      return `“${note.part}” is neither a value of that field nor a range such as 1990..1999, so it was searched as words.`;
    case "NO_WORDS":
      return `“${note.part}” has no letters or digits, so it was left out.`;
    case "AS_BEGINNING":
      return `No record has the word “${note.part}”, so words that begin with it were searched.`;
    case "AS_MISSPELT":
      return `No record has the word “${note.part}”, so words that differ by one letter were searched.`;
  }
}
