import type { PDFDocumentProxy } from "pdfjs-dist";
import type { PDFLinkService, PDFPageView, PDFViewer } from "pdfjs-dist/web/pdf_viewer.mjs";
import { ask, graphql } from "@/_lib/api";
import { loadPdfjs, resourcesIn } from "./load";
import { fetchStart, sourceOf } from "./ranges";
import { withRectoPages } from "./recto-pages";
import { zoomByGestures } from "./zooming";

const TURNED_PAGES = graphql(`
  query TurnedPages($documentId: ID!) {
    turnedPages(documentId: $documentId) {
      page
      turn
    }
  }
`);

export type Outline = Awaited<ReturnType<PDFDocumentProxy["getOutline"]>>;

/** What the viewer shows at the moment. */
export interface ViewerState {
  page: number;
  scale: number;
  rotation: number;
  /** The pages in sight and next to it, each with an element that covers it, for Recto to draw in. */
  near: { page: number; cover: HTMLElement }[];
}

export interface Opened {
  goToPage(page: number): void;
  goToHeading(heading: Outline[number]): void;
  zoom(steps: number): void;
  /** Goes to the width of the window, and from there to the whole page. */
  fit(): void;
  rotate(): void;
  focus(): void;
}

interface Opening {
  container: HTMLDivElement;
  assets: string;
  documentId: string;
  page: number;
  /** Closes it. */
  signal: AbortSignal;
  onView(view: ViewerState): void;
  onOutline(outline: Outline): void;
  onFailure(error: unknown): void;
}

/** Shows a document in pdfjs's viewer. It is given no scripting manager, and so runs none of a PDF's scripts. */
export async function openViewer(opening: Opening): Promise<Opened> {
  const { container, assets, documentId, signal, onFailure } = opening;
  const url = `/files/${documentId}/pages.pdf`;
  const [pdfjs, start, { turnedPages }] = await Promise.all([
    loadPdfjs(assets, signal),
    fetchStart(url, signal),
    ask(TURNED_PAGES, { documentId }),
  ]);
  signal.throwIfAborted();
  const loading = pdfjs.getDocument({
    ...sourceOf(pdfjs, url, start, opening),
    ...resourcesIn(assets),
    // A machine without Times would set its words in a wider type, over each other.
    useSystemFonts: false,
  });
  signal.addEventListener("abort", () => void loading.destroy());
  const pdf = await loading.promise;
  withRectoPages(pdf, documentId, turnedPages);

  const { EventBus, LinkTarget, PDFLinkService, PDFViewer } = pdfjs.components;
  const eventBus = new EventBus();
  const links = new PDFLinkService({ eventBus, externalLinkTarget: LinkTarget.BLANK, ignoreDestinationZoom: true });
  const options = {
    container,
    eventBus,
    linkService: links,
    abortSignal: signal,
    annotationMode: pdfjs.AnnotationMode.ENABLE,
    annotationEditorMode: pdfjs.AnnotationEditorType.DISABLE,
    imageResourcesPath: `${assets}/legacy/web/images/`,
    removePageBorders: true,
    // It would draw a selection under the picture of a page that has no PDF.
    enableSelectionRendering: false,
  };
  const viewer = new PDFViewer(options);
  links.setViewer(viewer);
  links.setDocument(pdf);
  const laidOut = new Promise((resolve) => eventBus.on("pagesinit", resolve));
  viewer.setDocument(pdf);
  signal.addEventListener("abort", () => viewer.setDocument(null as never));
  await Promise.all([viewer.firstPagePromise, laidOut]);

  // Until a page is loaded it is taken to be as large as the first, which is often a cover of another size.
  const page = Math.min(opening.page, pdf.numPages);
  const pageView: PDFPageView = viewer.getPageView(page - 1);
  const shown = await pdf.getPage(page);
  signal.throwIfAborted();
  if (!pageView.pdfPage) pageView.setPdfPage(shown);
  viewer.currentPageNumber = page;
  viewer.currentScaleValue = "auto";
  viewer.currentPageNumber = page;

  eventBus.on("pagerendered", ({ error }: { error: unknown }) => error && onFailure(error));
  reportViews(viewer, opening.onView);
  zoomByGestures(pdfjs, viewer, signal);
  // Without its outline, a document can still be read.
  pdf.getOutline().then(
    (outline) => opening.onOutline(outline ?? []),
    () => undefined,
  );
  return controlsOf(viewer, links);
}

function reportViews(viewer: PDFViewer, onView: (view: ViewerState) => void): void {
  const covers = new WeakMap<PDFPageView, HTMLElement>();
  /** pdfjs empties a page's element whenever it draws the page anew. */
  function coverOf(view: PDFPageView): HTMLElement {
    const cover = covers.get(view) ?? Object.assign(document.createElement("div"), { className: "page-cover" });
    covers.set(view, cover);
    if (!cover.isConnected) view.div.append(cover);
    return cover;
  }
  function isNear({ div }: PDFPageView): boolean {
    const { scrollTop, clientHeight } = viewer.container;
    return div.offsetTop < scrollTop + 2 * clientHeight && div.offsetTop + div.offsetHeight > scrollTop - clientHeight;
  }
  function report(): void {
    const drawn: PDFPageView[] = [...viewer.getCachedPageViews()];
    onView({
      page: viewer.currentPageNumber,
      scale: viewer.currentScale,
      rotation: viewer.pagesRotation,
      near: drawn.filter(isNear).map((view) => ({ page: Number(view.id), cover: coverOf(view) })),
    });
  }
  for (const event of ["updateviewarea", "pagerender"]) viewer.eventBus.on(event, report);
  report();
}

function controlsOf(viewer: PDFViewer, links: PDFLinkService): Opened {
  return {
    goToPage: (page) => links.goToPage(page),
    goToHeading({ dest }) {
      if (dest) void links.goToDestination(dest);
    },
    zoom: (steps) => viewer.updateScale({ steps }),
    fit() {
      viewer.currentScaleValue = viewer.currentScaleValue === "page-width" ? "page-fit" : "page-width";
    },
    rotate() {
      viewer.pagesRotation += 90;
    },
    focus: () => viewer.container.focus(),
  };
}
