import { type ReactNode, useMemo, useState } from "react";
import { Finder } from "@/work/_editor/fields/suggestions";
import { bare, findWords, phraseAt, wordsIn } from "./places";

const MOST = 5;
const SHOWN_LETTERS = 70;

/** Pointing by keyboard: some words are typed, and one of the places that have them is chosen. */
export function FindValue({
  page,
  field,
  onPoint,
}: {
  page: Document;
  field: string;
  onPoint(range: Range): void;
}): ReactNode {
  const [text, setText] = useState("");
  const choices = useMemo(
    () =>
      findWords(page, text, MOST).flatMap((words) => {
        const phrase = phraseAt(words.startContainer as Text, words.startOffset);
        const whole = wordsIn(phrase);
        const label = whole.slice(0, SHOWN_LETTERS);
        const only = { range: words, label: `Only “${wordsIn(words)}”, in ${label}` };
        if (!bare(whole).includes(bare(wordsIn(words)))) return { range: words, label: wordsIn(words) };
        return bare(whole) === bare(wordsIn(words)) ? { range: phrase, label } : [{ range: phrase, label }, only];
      }),
    [page, text],
  );
  return (
    <Finder
      label={`Find a value of ${field} by its words`}
      placeholder="Or type some of its words"
      text={text}
      onText={setText}
      suggestions={choices.map(({ range, label }, at) => ({ key: `${at}`, label, pick: () => onPoint(range) }))}
    />
  );
}
