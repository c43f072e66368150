import type { FormEvent } from "react";

/** Keeps a form from being sent, and gives what was typed in it, by name. */
export function submitted(event: FormEvent<HTMLFormElement>): (name: string) => string {
  event.preventDefault();
  const data = new FormData(event.currentTarget);
  return (name) => String(data.get(name) ?? "").trim();
}
