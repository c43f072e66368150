import type { EditorField, Typed } from "../values/entry";

/** What the control of any kind of field is given. */
export interface ControlProps {
  entry: EditorField;
  /** For its first box. */
  box: { id: string; name: string; "aria-describedby": string | undefined };
  onChange(typed: Typed): void;
}

/** The place of the value in which the cursor stands, among the parts of a field's text. */
export function placeOfCursor(within: Element | null | undefined): number {
  const focused = within?.querySelector<HTMLElement>("[data-part]:focus") ?? within?.querySelector("[data-part]");
  if (!focused) return 0;
  if (focused instanceof HTMLTextAreaElement && focused.dataset.part === "lines")
    return focused.value.slice(0, focused.selectionStart).split("\n").length - 1;
  return Number(focused.dataset.part);
}

export const boxOf = (within: Element | null | undefined, name: string): HTMLElement | null | undefined =>
  within?.querySelector<HTMLElement>(`[data-field="${CSS.escape(name)}"]`);

/** The first box of a field. */
export const controlOf = (within: Element | null | undefined, name: string): HTMLElement | null | undefined =>
  boxOf(within, name)?.querySelector<HTMLElement>("[name]");
