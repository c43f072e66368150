import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import type { Extension } from "@codemirror/state";
import { tags } from "@lezer/highlight";
import { EditorView } from "codemirror";

/** The pages' own colours, so that an editor follows them into the dark. */
export const CODE_THEME: Extension = [
  EditorView.theme({
    "&": { height: "30rem", fontSize: "0.8125rem" },
    ".cm-cursor": { borderLeftColor: "var(--ink)" },
    ".cm-gutters, .cm-panels, .cm-tooltip": {
      background: "var(--wash)",
      borderColor: "var(--rule)",
      color: "var(--quiet)",
    },
    ".cm-activeLine, .cm-activeLineGutter": { background: "color-mix(in srgb, var(--ink) 5%, transparent)" },
    ".cm-selectionBackground": { background: "var(--mark) !important" },
    ".cm-tooltip-autocomplete ul li[aria-selected]": { background: "var(--accent)", color: "var(--on-accent)" },
  }),
  syntaxHighlighting(
    HighlightStyle.define([
      { tag: [tags.keyword, tags.tagName, tags.typeName], color: "var(--accent)" },
      { tag: [tags.string, tags.regexp], color: "var(--good)" },
      { tag: [tags.attributeName, tags.number, tags.atom], color: "var(--doubt)" },
      { tag: [tags.comment, tags.angleBracket], color: "var(--quiet)" },
    ]),
  ),
];
