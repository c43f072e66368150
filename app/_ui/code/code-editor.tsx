"use client";
import { type Diagnostic, lintGutter, setDiagnostics } from "@codemirror/lint";
import { type Extension, Transaction } from "@codemirror/state";
import { basicSetup, EditorView } from "codemirror";
import { type ReactNode, useEffect, useEffectEvent, useRef } from "react";
import { CODE_THEME } from "./code-theme";

interface CodeEditorProps {
  label: string;
  value: string;
  onChange(value: string): void;
  /** Keep it the same from one render to the next. */
  language: Extension;
  problems?: { line: number; column: number; message: string }[] | undefined;
}

export function CodeEditor({ label, value, onChange, language, problems }: CodeEditorProps): ReactNode {
  const parent = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(null);
  const changed = useEffectEvent(onChange);
  const firstText = useEffectEvent(() => value);

  useEffect(() => {
    if (!parent.current) return undefined;
    const listener = EditorView.updateListener.of(({ docChanged, transactions, state }) => {
      if (docChanged && !transactions.some((one) => one.annotation(Transaction.remote))) changed(state.doc.toString());
    });
    const extensions = [
      basicSetup,
      CODE_THEME,
      lintGutter(),
      language,
      listener,
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
    ];
    const editor = new EditorView({ doc: firstText(), extensions, parent: parent.current });
    view.current = editor;
    return () => editor.destroy();
  }, [label, language]);

  useEffect(() => {
    if (!view.current) return;
    const { doc } = view.current.state;
    // Marked, since a text that is only shown is no edit.
    const annotations = Transaction.remote.of(true);
    if (doc.toString() !== value)
      view.current.dispatch({ changes: { from: 0, to: doc.length, insert: value }, annotations });
  }, [value]);

  useEffect(() => {
    if (!view.current) return;
    const { state } = view.current;
    const diagnostics = problems?.map(({ line, column, message }): Diagnostic => {
      const { from: start, to: end } = state.doc.line(Math.min(line, state.doc.lines));
      const from = Math.min(end, start + column - 1);
      return { from, to: state.wordAt(from)?.to ?? Math.min(end, from + 1), severity: "error", message };
    });
    if (diagnostics) view.current.dispatch(setDiagnostics(state, diagnostics));
  }, [problems]);

  return (
    <div className="stack tight">
      <div className="code" ref={parent} />
      {problems?.map(({ line, column, message }, at) => (
        <p key={at} className="notice failure small" role="alert">
          Line {line}, column {column}: {message}
        </p>
      ))}
    </div>
  );
}
