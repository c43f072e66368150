import { StreamLanguage } from "@codemirror/language";

const TOKENS: [RegExp, string][] = [
  [/^--.*/, "comment"],
  [/^"(?:\\.|[^"\\])*"?/, "string"],
  [/^\p{Lu}\w*/u, "propertyName.definition"],
  [/^[a-z][\w-]*/, "keyword"],
  [/^[\d.]+/, "number"],
];

/** Only for colour: the library is what finds mistakes. */
export const ONTOLOGY_LANGUAGE = StreamLanguage.define({
  token(stream) {
    for (const [pattern, style] of TOKENS) if (stream.match(pattern)) return style;
    stream.next();
    return null;
  },
});
