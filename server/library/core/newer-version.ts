import { InputError } from "../../../extraction/input-error.ts";

const MOST_QUOTED = 3;

function linesOnlyIn(text: string, other: string): string {
  const known = new Set(other.split("\n"));
  const lines = text.split("\n").filter((line) => line.trim() && !known.has(line));
  const quoted = lines.slice(0, MOST_QUOTED).map((line) => `“${line.trim().slice(0, 100)}”`);
  return [...quoted, ...(lines.length > MOST_QUOTED ? [`${lines.length - MOST_QUOTED} more lines`] : [])].join(", ");
}

/** The refusal of a text that was edited from an older version. It says who saved the newer, and what differs. */
export function newerVersion(
  what: string,
  seen: string,
  newer: { version: number; actor: string; text: string },
): InputError {
  const added = linesOnlyIn(newer.text, seen);
  const removed = linesOnlyIn(seen, newer.text);
  const sentences = [
    `${newer.actor} has saved version ${newer.version} of this ${what} since you opened it.`,
    added && `It adds ${added}.`,
    removed && `It drops ${removed}.`,
    "Nothing was saved.",
  ];
  return new InputError("CONFLICT", sentences.filter(Boolean).join(" "));
}
