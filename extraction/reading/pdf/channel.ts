import type { PDFWorker } from "pdfjs-dist";
import { parser, pdfjs } from "./pdfjs.ts";

interface Message {
  chunk?: { fnArray?: unknown[]; argsArray?: unknown[] };
}

/** Carries messages between pdfjs's two halves, which here share a process. Its own channel copies every glyph. */
class Channel {
  readonly #listeners = new Set<(event: { data: Message }) => void>();

  addEventListener(
    _type: string,
    listener: (event: { data: Message }) => void,
    options?: { signal?: AbortSignal },
  ): void {
    this.#listeners.add(listener);
    options?.signal?.addEventListener("abort", () => this.#listeners.delete(listener));
  }

  postMessage(message: Message): void {
    const { fnArray, argsArray = [] } = message.chunk ?? {};
    // The parser empties these two lists once it has sent them.
    const chunk = fnArray && { ...message.chunk, fnArray: [...fnArray], argsArray: [...argsArray] };
    const event = { data: chunk ? { ...message, chunk } : message };
    queueMicrotask(() => {
      for (const listener of this.#listeners) listener(event);
    });
  }
}

/** A parser for one document that is only read, and never drawn. */
export function readingWorker(): PDFWorker {
  const port = new Channel();
  parser.WorkerMessageHandler.initializeFromPort(port);
  return new pdfjs.PDFWorker({ port: port as never, verbosity: pdfjs.VerbosityLevel.ERRORS });
}
