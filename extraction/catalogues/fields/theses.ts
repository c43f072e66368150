const LEVELS: [type: string, words: RegExp][] = [
  ["doctoral thesis", /\b(?:ph\.? ?d|d\.? ?phil|ed\.? ?d|do[ck]tor|doutor|dottor)/i],
  ["master thesis", /\b(?:m[aá]ster|magist|mestr|maestr)|\bM\.? ?(?:Sc?|A|Phil|Eng)\b/i],
  ["bachelor thesis", /\b(?:bachelor|undergraduate)|\bB\.? ?(?:Sc?|A|Eng)\b/i],
];

/** The type of a thesis, by the words for its degree or its level. */
export const thesisTypeOf = (degree: string): string => LEVELS.find(([, words]) => words.test(degree))?.[0] ?? "thesis";
