import type { Pdfjs } from "./load";

type Source = NonNullable<Parameters<Pdfjs["getDocument"]>[0]>;

/** Many a whole file is no larger. */
const FIRST_BYTES = 2 ** 19;

export interface Range {
  bytes: Uint8Array;
  fileSize: number;
}

async function fetchRange(url: string, start: number, end: number, signal: AbortSignal): Promise<Range> {
  const response = await fetch(url, { headers: { Range: `bytes=${start}-${end - 1}` }, signal }).catch(() =>
    Promise.reject(new Error("The library cannot be reached.")),
  );
  if (response.status === 404) throw new Error("The file has been closed or removed, or you have been signed out.");
  if (!response.ok) throw new Error(`The library answered with status ${response.status}.`);
  const bytes = new Uint8Array(await response.arrayBuffer());
  // A proxy may ignore the range, and send it all.
  const fileSize = Number(response.headers.get("Content-Range")?.split("/")[1] ?? bytes.length);
  return { bytes, fileSize };
}

export const fetchStart = (url: string, signal: AbortSignal): Promise<Range> => fetchRange(url, 0, FIRST_BYTES, signal);

/** pdfjs can fetch ranges itself, but begins by asking for the whole file, and waits for ever on a range that fails. */
export function sourceOf(
  pdfjs: Pdfjs,
  url: string,
  { bytes, fileSize }: Range,
  { signal, onFailure }: { signal: AbortSignal; onFailure(error: unknown): void },
): Source {
  if (bytes.length >= fileSize) return { data: bytes };
  const range = new pdfjs.PDFDataRangeTransport(fileSize, bytes);
  range.requestDataRange = (start, end) => {
    fetchRange(url, start, end, signal)
      .then((part) => range.onDataRange(start, part.bytes))
      .catch(onFailure);
  };
  return { range, disableAutoFetch: true, disableStream: true };
}
