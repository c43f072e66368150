/** The articles that a title may open with, by language. One that ends in an apostrophe is joined to its noun. */
const ARTICLES: Record<string, string> = {
  en: "a an the",
  fr: "le la les l' un une",
  de: "der die das ein eine",
  es: "el la lo los las un una",
  it: "il lo la i gli le l' un uno una un'",
  pt: "o a os as um uma",
  ca: "el els la les l' un una",
  nl: "de het een",
  sv: "den det de en ett",
  da: "den det de en et",
  no: "den det de en ei et",
  nb: "den det de en ei et",
  nn: "den det dei ein ei eit",
  hu: "a az egy",
};

const MARKS = String.raw`["'“‘„«¿¡([]*`;

/** Marks before and after the article are passed over with it. */
const OPENINGS = new Map(
  Object.entries(ARTICLES).map(([language, articles]) => {
    const choices = articles.split(" ").map((word) => (word.endsWith("'") ? word.replace("'", "['’]") : `${word} `));
    return [language, new RegExp(String.raw`^${MARKS}(?:${choices.join("|")})${MARKS}(?=[\p{L}\p{N}])`, "iu")];
  }),
);

// Openings in which the word is no article.
const LETTER_A = "A (?:to Z|is for|and|or)";
const FOREIGN_PHRASE = "A (?:priori|posteriori|la)";
const PLACE_NAME = "El (?:Salvador|Paso)|L[ao]s? (?:Angeles|Paz)";
const NO_ARTICLE = new RegExp(String.raw`^(?:${LETTER_A}|${FOREIGN_PHRASE}|${PLACE_NAME})\b`, "i");

/** How many characters a catalogue skips when it files a title, from 0 to 9. One of no known language is taken for English. */
export function nonFilingLength(title: string, language = "en"): number {
  if (NO_ARTICLE.test(title)) return 0;
  const length = OPENINGS.get(language)?.exec(title)?.[0].length ?? 0;
  return length > 9 ? 0 : length;
}
