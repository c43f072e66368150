import type { PDFDocumentProxy, PDFPageProxy } from "pdfjs-dist";
import { ask, graphql } from "@/_lib/api";
import type { TurnedPagesQuery } from "@/_lib/generated/graphql";
import { type Layer, type TextContent, textContentOf } from "./text-items";

const TEXT_LAYER = graphql(`
  query TextLayer($documentId: ID!, $page: Int!, $onlyRecognised: Boolean) {
    textLayer(documentId: $documentId, page: $page, onlyRecognised: $onlyRecognised) {
      turn
      words {
        text
        line
        box {
          ...Box
        }
      }
    }
  }
`);

/** A page with fewer letters of its own may be a scan with a stamp or a page number. */
const FEWEST_LETTERS = 40;

async function wholeOf(stream: ReadableStream<TextContent>): Promise<TextContent> {
  const whole: TextContent = { items: [], styles: {}, lang: null };
  const reader = stream.getReader();
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    whole.items.push(...part.value.items);
    Object.assign(whole.styles, part.value.styles);
    whole.lang ??= part.value.lang;
  }
  return whole;
}

function hasText({ items }: TextContent): boolean {
  const text = items.map((item) => ("str" in item ? item.str : "")).join("");
  return text.replace(/\P{L}/gu, "").length >= FEWEST_LETTERS;
}

/**
 * Makes a PDF's pages stand as Recto's pictures of them do, so that Recto's boxes fit, and gives its scans the words
 * that OCR read. pdfjs has no setting for either, so each page is changed as it is handed out.
 */
export function withRectoPages(
  pdf: PDFDocumentProxy,
  documentId: string,
  turned: TurnedPagesQuery["turnedPages"],
): void {
  const layerOf = async (page: number, onlyRecognised: boolean): Promise<Layer | null | undefined> =>
    (await ask(TEXT_LAYER, { documentId, page, onlyRecognised }).catch(() => undefined))?.textLayer;

  // A page that is yet to be read by OCR takes seconds, so they go one by one, and not once they are scrolled far past.
  let lastReading: Promise<Layer | null | undefined> = Promise.resolve(null);
  function readInTurn(page: number, unwanted: AbortSignal): Promise<Layer | null | undefined> {
    lastReading = lastReading.then(() => (unwanted.aborted ? null : layerOf(page, false)));
    return lastReading;
  }

  async function textOf(page: PDFPageProxy, own: ReadableStream, unwanted: AbortSignal): Promise<TextContent> {
    const [content, recognised] = await Promise.all([wholeOf(own), layerOf(page.pageNumber, true)]);
    const layer = recognised ?? (hasText(content) ? null : await readInTurn(page.pageNumber, unwanted));
    return layer ? textContentOf(layer, page.getViewport({ scale: 1 })) : content;
  }

  function adapt(page: PDFPageProxy): void {
    const turn = turned.find((one) => one.page === page.pageNumber)?.turn ?? 0;
    Object.defineProperty(page, "rotate", { value: (page.rotate + turn) % 360 });
    const streamOwnText = page.streamTextContent.bind(page);
    page.streamTextContent = (options) => {
      const cancelling = new AbortController();
      return new ReadableStream({
        async start(stream) {
          const content = await textOf(page, streamOwnText(options), cancelling.signal);
          if (cancelling.signal.aborted) return;
          stream.enqueue(content);
          stream.close();
        },
        cancel: () => cancelling.abort(),
      });
    };
  }

  const adapted = new WeakSet<PDFPageProxy>();
  const getPage = pdf.getPage.bind(pdf);
  pdf.getPage = async (number) => {
    const page = await getPage(number);
    if (!adapted.has(page)) adapt(page);
    adapted.add(page);
    return page;
  };
}
