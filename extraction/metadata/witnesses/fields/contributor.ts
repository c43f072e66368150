import { bylineText } from "../../../layout/byline.ts";
import { readValues } from "../../../values/house-form.ts";
import { type Name, parseName } from "../../../values/names/names.ts";
import { namePlausibility } from "../../../values/plausibility.ts";
import { fold, foldWords } from "../../../values/text.ts";
import * as cue from "../../../words/cues.ts";
import { isKnownName, isTown } from "../../../words/proper-names.ts";
import { isOffice, isOtherPerson, namesPart } from "../../people.ts";
import { labelOf, pitch } from "../../prepared-page.ts";
import { type Candidate, candidateOn } from "../candidate.ts";
import { type Clues, examine } from "../clues.ts";
import { type OnLine, PLACING, type Landmarks } from "../placing.ts";

interface NameMention extends OnLine {
  name: Name;
}

/** Strips "Supervisor:" and "Supervised by" from before a name. */
const PART = /^.*?(?::| by| von| par| of(?= Prof| Dr))\s+/i;
const LEAST_NAME = 0.5;

const CLUES: Clues<NameMention> = {
  for: {
    "named as a supervisor, examiner or editor": ({ line }) => namesPart(line) || namesPart(labelOf(line) ?? line),
    "on the title page of a thesis": ({ page }) => cue.THESIS.test(page.displayed) || cue.DEGREE.test(page.displayed),
    "reads as names": ({ name }) => namePlausibility(name),
  },
  against: {
    // The head of an agency is on its covers by office, and had no part in the work.
    "may-be-officials": ({ line, name }) =>
      cue.OFFICIAL.test(line.folded.replace(foldWords(`${name.given} ${name.family}`), "")) ||
      cue.OFFICIAL.test(labelOf(line)?.folded ?? "") ||
      (line.below &&
        line.below.role !== "names" &&
        pitch(line, line.below) < 1.7 &&
        cue.OFFICIAL.test(line.below.folded)),
    "may-be-an-author": ({ name, byline }) => byline.some(({ text }) => fold(text).includes(fold(name.family))),
    "may-be-a-town": ({ name }) => isTown(foldWords(name.printed)),
  },
  measures: {
    ...PLACING,
    "known family name": ({ name }) => isKnownName(name.family),
    "has an initial": ({ name }) => /\p{Lu}\./u.test(name.given),
  },
};

/** The people who had another part in the work. */
export function contributorsOn(landmarks: Landmarks): Candidate[] {
  const { page, title, byline } = landmarks;
  return page.lines
    .filter((line) => line.role !== "prose" && !title.includes(line) && !byline.includes(line) && isOtherPerson(line))
    .flatMap((line) =>
      readValues("contributor", bylineText(line).replace(PART, "")).flatMap((reading) => {
        const name = parseName(reading.text);
        if (!name || name.corporate || namePlausibility(name) < LEAST_NAME || isOffice(foldWords(name.printed)))
          return [];
        return candidateOn(page.layout, [line], "contributor", [reading], examine({ ...landmarks, line, name }, CLUES));
      }),
    );
}
