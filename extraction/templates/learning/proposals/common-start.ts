/** What some texts all start with. */
export function commonStart([first = "", ...others]: string[]): string {
  const letters = [...first];
  const differs = letters.findIndex((letter, at) => others.some((other) => [...other][at] !== letter));
  return differs < 0 ? first : letters.slice(0, differs).join("");
}
