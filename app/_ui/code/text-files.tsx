"use client";
import { getEncoding } from "encoding-sniffer/sniffer";
import type { ReactNode } from "react";

/** Reads a file as the command does: by its byte-order mark, else as UTF-8, else as Windows-1252. */
async function textIn(file: File): Promise<string> {
  const bytes = new Uint8Array(await file.arrayBuffer());
  try {
    return new TextDecoder(getEncoding(bytes, { userEncoding: "utf-8" }), { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder("windows-1252").decode(bytes);
  }
}

export function OpenFile({ label, onText }: { label: string; onText(text: string): void }): ReactNode {
  const open = async (input: HTMLInputElement): Promise<void> => {
    if (input.files?.[0]) onText((await textIn(input.files[0])).replace(/\r\n?/g, "\n"));
    input.value = "";
  };
  return (
    <label className="button">
      {label}
      <input className="unseen" type="file" onChange={({ target }) => void open(target)} />
    </label>
  );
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
