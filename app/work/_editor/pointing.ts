import { useRef } from "react";
import { ask, graphql, messageOf } from "@/_lib/api";
import type { Definition } from "@/_lib/definitions";
import { folded } from "@/_lib/words";
import { boxAroundWords, type Word } from "@/_ui/documents/page-view";
import type { Placed } from "./values/entry";

const HOUSE_FORM = graphql(`
  query HouseForm($field: String!, $printed: String!) {
    houseForm(field: $field, printed: $printed)
  }
`);

/** Names may have nothing but room between them. There a semicolon stands for the gap, as it does for the reader. */
function printedFor(field: Definition, words: Word[]): string {
  const before = ({ line, apart }: Word, at: number): string =>
    line !== words[at - 1]?.line ? "\n" : apart && field.type === "NAME" ? " ; " : " ";
  return words
    .map((word, at) => before(word, at) + word.text)
    .join("")
    .trim();
}

function choiceFor({ label, choices }: Definition, text: string): string {
  const choice = choices.find(({ value }) => folded(value) === folded(text));
  if (!choice) throw new Error(`“${text.slice(0, 80)}” is not in the list for ${label}. Choose one from it.`);
  return choice.value;
}

async function valuesIn(words: Word[], field: Definition, page: number): Promise<Placed[]> {
  if (words.length === 0) return [];
  if (field.type === "RECORD")
    throw new Error(`A link is not taken from the page. Search for it under ${field.label}.`);
  const printed = printedFor(field, words);
  const { houseForm } = await ask(HOUSE_FORM, { field: field.name, printed });
  if (houseForm.length === 0) throw new Error(`“${printed.slice(0, 80)}” holds nothing for ${field.label}.`);
  const texts = field.type === "CHOICE" ? houseForm.map((text) => choiceFor(field, text)) : houseForm;
  return texts.map((text) => ({ text, printed, page, box: boxAroundWords(words) }));
}

interface Pointing {
  point(words: Promise<Word[]>, target: { field: Definition; page: number; fill(values: Placed[]): void }): void;
  /** Resolves once all that was pointed at stands in its field, with false if the last of it could not. */
  settled(): Promise<boolean>;
}

/** Turns words on the page into a field's values, in the order in which they were pointed at. */
export function usePointing(onProblem: (problem: string | undefined) => void): Pointing {
  const underWay = useRef<Promise<boolean>>(undefined);
  return {
    point(words, { field, page, fill }) {
      onProblem(undefined);
      const filled = Promise.all([words.then((all) => valuesIn(all, field, page)), underWay.current])
        .then(([values]) => {
          if (values.length > 0) fill(values);
          return true;
        })
        .catch((error: unknown) => {
          onProblem(messageOf(error));
          return false;
        })
        .finally(() => {
          if (underWay.current === filled) underWay.current = undefined;
        });
      underWay.current = filled;
    },
    settled: () => underWay.current ?? Promise.resolve(true),
  };
}
