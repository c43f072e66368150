import { dropRightWhile } from "es-toolkit";
import { lastOf } from "../../../common/non-empty.ts";
import { houseForm } from "../../values/house-form.ts";
import { capitalise, fold, foldWords, isCapitals, lastWord, textsOf } from "../../values/text.ts";
import * as cue from "../../words/cues.ts";
import { joinLines } from "../../words/english.ts";
import { isFunctionWord } from "../../words/language.ts";
import { closing, everywhere, opening, somewhere } from "../../words/lists.ts";
import { isKnownName, isTown } from "../../words/proper-names.ts";
import { isOtherPerson } from "../people.ts";
import { hasSameType, pitch, type PreparedPage, type PageLine } from "../prepared-page.ts";
import { namesOfBodies, phrasesAmong } from "../witnesses/bodies.ts";
import { isLineOf, type RankedFront, type Particular } from "./particular.ts";
import { foldedOf, phrasesIn, quoted, type LineWord, tokensOf } from "./wording.ts";

const FORMULA = somewhere("thesis formula");
const DEGREE = everywhere("degree name");
const ANNOUNCES = closing("before a degree");
const FOLLOWS = opening("after a degree");
const DEPARTMENT = everywhere("department");
const ENDS_DEPARTMENT = opening("after a department");
const HOLDER = somewhere("ranks", "office");

/** So many words on either side of a degree may say that it is the one sought. */
const CONTEXT = 6;
const LONGEST_DEPARTMENT = 12;

/** The first page that hands in a thesis. An article's note that it was once a thesis stands on a page of prose. */
export function thesisPageOf({ front }: RankedFront): PreparedPage | undefined {
  const isThesis = ({ lines }: PreparedPage): boolean => FORMULA.test(lines.map(({ folded }) => folded).join(" "));
  return front.pages[0]?.isDense ? undefined : front.pages.find((page) => !page.isDense && isThesis(page));
}

/** The degree for which a thesis was handed in, and the institution and department that took it. */
export function degreesIn(known: RankedFront): Particular[] {
  const page = thesisPageOf(known);
  if (!page) return [];
  const lines = page.lines.filter((line) => !isLineOf("title", line, known));
  const ofTheWork = lines.filter((line) => !isOfAPerson(line));
  const found = [...degreesOn(lines), ...institutionsOn(ofTheWork), ...departmentsOn(ofTheWork)];
  return found.map((one) => ({ ...one, page, text: houseForm(one.field, one.text) ?? one.text }));
}

type DegreePart = Omit<Particular, "page">;

/** An earlier degree and a committee's member each have a university and a department of their own. */
function isOfAPerson(line: PageLine): boolean {
  const isEarlier = ({ folded }: PageLine): boolean => cue.EARLIER_DEGREE.test(folded) && !FORMULA.test(folded);
  const { above, folded, text } = line;
  if (FORMULA.test(folded)) return false;
  if (isEarlier(line) && /\d{4}|,/.test(text)) return true;
  const goesOn = above !== undefined && pitch(above, line) < 1.5;
  return HOLDER.test(folded) || (goesOn && ((isEarlier(above) && /\d{4}/.test(text)) || isOtherPerson(above)));
}

function degreesOn(lines: PageLine[]): DegreePart[] {
  const tokens = tokensOf(lines);
  return phrasesIn(tokens, DEGREE).flatMap(({ start, end }) => {
    const before = tokens.slice(Math.max(0, start - CONTEXT), start);
    const after = tokens.slice(end, end + CONTEXT);
    const own = quoted(tokens.slice(start, end));
    const [next] = after;
    const goesOn =
      next && next.line === own.lines.at(-1) && own.words.slice(-1).some(({ text }) => /\p{L}$/u.test(text));
    const isAlone = tokensOf(own.lines).length === end - start;
    const isAnnounced = ANNOUNCES.test(foldedOf(before)) || /^degree\b/.test(foldedOf(after));
    if (!isAnnounced && !isAlone) return [];
    // "Master of Science Education" is more than the list knows.
    const isSure = isAnnounced && (!goesOn || FOLLOWS.test(foldedOf(after)) || next.word.text.startsWith("("));
    return { ...own, field: "degree", text: own.printed, rule: "the degree in the formula of a thesis", isSure };
  });
}

function institutionsOn(lines: PageLine[]): DegreePart[] {
  const named = phrasesAmong(lines).flatMap((phrase) => {
    const printed = joinLines(textsOf(phrase));
    return namesOfBodies(printed)
      .filter((name) => cue.UNIVERSITY.test(foldWords(name)))
      .map((name) => ({ name, phrase, rest: printed.slice(printed.indexOf(name) + name.length) }));
  });
  const found = named.map(({ name, phrase, rest }): DegreePart => {
    const campus = campusOf(name, rest.replace(/^[, ]+/, "") || (lastOf(phrase).below?.text ?? ""));
    const folded = foldWords(name);
    // "Institute of Technology, Northmere" may be one of many that only their towns tell apart.
    const mayGoOn = !campus && /^, \p{Lu}\p{L}+\.?$/u.test(rest) && !cue.UNIVERSITY.test(lastWord(folded));
    return {
      field: "institution",
      text: universityInHouseForm(name) + campus,
      printed: name,
      lines: phrase,
      rule: "the university on the title page of a thesis",
      isSure: !mayGoOn && !cue.SUBUNIT.test(folded) && !cue.THESIS.test(folded),
    };
  });
  // A university may have institutes, and be named once in full and once for short.
  const hasUniversity = found.some(({ text }) => /univer/i.test(text));
  const isPart = (name: string): boolean =>
    (hasUniversity && !/univer/i.test(name)) ||
    found.some(({ text }) => fold(text).startsWith(fold(name)) && fold(text) !== fold(name));
  return found.map((one) => ({ ...one, isSure: one.isSure && !isPart(one.text) }));
}

/** Recasing takes a short unknown word for an acronym. A university is more often named after a person or a town. */
function universityInHouseForm(printed: string): string {
  const name = houseForm("institution", printed.replace(/^(?:\S+ of )?the (?=univ)|^the /i, "")) ?? printed;
  if (!isCapitals(printed)) return name;
  return name.replace(/(?<!\p{L})\p{Lu}{4}(?!\p{L})/gu, (word) =>
    isKnownName(capitalise(word)) || isTown(fold(word)) ? capitalise(word) : word,
  );
}

/** The university of a state or a country may have several, each named by the town in the text that follows. */
function campusOf(name: string, next: string): string {
  if (!cue.ENDS_IN_REGION.test(foldWords(name))) return "";
  const at = /^at \p{Lu}[\p{L}-]+(?: \p{Lu}\p{Ll}+)?/u.exec(next)?.[0];
  if (at) return ` ${at}`;
  return isTown(foldWords(next)) ? `, ${isCapitals(next) ? next.replace(/\p{L}+/gu, capitalise) : next}` : "";
}

function departmentsOn(lines: PageLine[]): DegreePart[] {
  const tokens = tokensOf(lines);
  return phrasesIn(tokens, DEPARTMENT).flatMap(({ start, end }) => {
    let last = end;
    while (continuesDepartment(tokens, last)) last++;
    const subject = dropRightWhile(tokens.slice(end, last), isLink);
    if (subject.length === 0) return [];
    const own = quoted([...tokens.slice(start, end), ...subject]);
    const isSure = own.words.length <= LONGEST_DEPARTMENT;
    return { ...own, field: "department", text: own.printed, rule: "the department of a thesis", isSure };
  });
}

const isLink = ({ word }: LineWord): boolean => isFunctionWord(word.text) || word.text === "&";

function continuesDepartment(tokens: LineWord[], at: number): boolean {
  const previous = tokens[at - 1];
  const token = tokens[at];
  if (!previous || !token) return false;
  const ahead = foldedOf(tokens.slice(at, at + CONTEXT));
  if (ENDS_DEPARTMENT.test(ahead) || cue.UNIVERSITY.test(token.folded) || /[.;:]$/.test(previous.word.text))
    return false;
  if (!isLink(token) && !/^(?:[dl]['’])?\p{Lu}/u.test(token.word.text)) return false;
  // A comma parts the subjects of a department as well as a department from its university.
  if (previous.word.text.endsWith(",") && (!/ and /.test(ahead) || cue.UNIVERSITY.test(ahead))) return false;
  if (token.line === previous.line) return true;
  // The name may run on where the sentence that it stands in does.
  const isInSentence = FORMULA.test(token.line.folded) && /^\p{Lu}\p{Ll}+ in /u.test(token.line.text);
  return (
    hasSameType(previous.line, token.line) && (isLink(previous) || /^(?:and|&)$/i.test(token.word.text) || isInSentence)
  );
}
