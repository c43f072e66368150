"use client";
import type { ReactNode } from "react";
import { encodingOf } from "../../../common/encoding";
import { PickFiles } from "../forms/pick-files";

/** Reads a file as the command does. */
async function textIn(file: File): Promise<string> {
  const bytes = new Uint8Array(await file.arrayBuffer());
  const encoding = encodingOf(bytes, { isUtf8: !(await file.text()).includes("\uFFFD") });
  return new TextDecoder(encoding ?? "windows-1252").decode(bytes);
}

export function OpenFile({ label, onText }: { label: string; onText(text: string): void }): ReactNode {
  const open = async (file: File): Promise<void> => onText((await textIn(file)).replace(/\r\n?/g, "\n"));
  return <PickFiles onPicked={([file]) => void open(file)}>{label}</PickFiles>;
}

export function SaveFile({ name, text }: { name: string; text: string }): ReactNode {
  return (
    <a
      className="button"
      download={name}
      href={`data:text/plain;charset=utf-8,${encodeURIComponent(text.replace(/\p{Surrogate}/gu, ""))}`}
    >
      Download
    </a>
  );
}
