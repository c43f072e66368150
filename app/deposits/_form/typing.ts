import type { Fields } from "@/_lib/definitions";
import type { DepositInput } from "@/_lib/generated/graphql";
import { tabStore, useStore } from "@/_lib/store";
import type { Deposit } from "./requests";

// A box is named by its field, or is one of these. No field's name begins with a colon.
export const COLLECTION = ":collection";
export const EMBARGO = ":embargo";
export const MESSAGE = ":message";
export const NOTE = ":note";

/** By box: what stands in it, and what the library had there when the typing began. */
type TypedBoxes = Partial<Record<string, { text: string; over: string }>>;

/** By deposit. */
const TYPED = tabStore<TypedBoxes>("deposits' boxes");

export interface Typing {
  /** What was typed outranks what the library has, so a reading that comes late changes no box that was touched. */
  textOf(box: string): string;
  type(box: string, text: string): void;
  /** What another person, or another tab, has saved in a box since the typing there began. */
  savedMeanwhile(box: string): string | undefined;
  /** The boxes that have been typed into. */
  boxes: string[];
  input: DepositInput;
  /** Forgets what has been sent, and keeps whatever was typed while it was on its way. */
  forgetSent(options?: { keepsNote: boolean }): void;
}

export function useTyping(deposit: Deposit, fields: Fields): Typing {
  const { id } = deposit;
  const typed = useStore(TYPED)[id] ?? {};
  const settings: Partial<Record<string, string>> = {
    [COLLECTION]: deposit.collection?.slug ?? "",
    [EMBARGO]: deposit.embargoUntil ?? "",
    [MESSAGE]: deposit.message,
    [NOTE]: "",
  };
  const fieldOf = (box: string): Deposit["fields"][number] | undefined =>
    deposit.fields.find(({ name }) => name === box);
  const storedIn = (box: string): string => settings[box] ?? fieldOf(box)?.values.join("\n") ?? "";
  const textOf = (box: string): string => typed[box]?.text ?? storedIn(box);
  const boxes = Object.keys(typed);

  function valuesIn(name: string): { text: string }[] {
    const text = textOf(name);
    const { repeatable, type } = fields.of(name);
    return (repeatable && type !== "PROSE" ? text.split("\n") : [text]).map((line) => ({ text: line }));
  }
  return {
    boxes,
    textOf,
    type(box, text) {
      const now = TYPED.all()[id];
      TYPED.set(id, { ...now, [box]: { text, over: now?.[box]?.over ?? storedIn(box) } });
    },
    savedMeanwhile(box) {
      const mine = typed[box];
      const stored = storedIn(box);
      const isByPerson = box in settings || fieldOf(box)?.typed;
      return mine && isByPerson && stored !== mine.over && stored !== mine.text ? stored : undefined;
    },
    input: {
      fields: boxes.filter((box) => !(box in settings)).map((name) => ({ name, values: valuesIn(name) })),
      collection: typed[COLLECTION]?.text,
      embargoUntil: typed[EMBARGO]?.text,
      message: typed[MESSAGE]?.text,
    },
    forgetSent({ keepsNote } = { keepsNote: false }) {
      const left = Object.entries(TYPED.all()[id] ?? {}).filter(
        ([box, now]) => now?.text !== typed[box]?.text || (keepsNote && box === NOTE),
      );
      TYPED.set(id, left.length > 0 ? Object.fromEntries(left) : undefined);
    },
  };
}
