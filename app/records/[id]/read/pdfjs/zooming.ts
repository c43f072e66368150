import type { PDFViewer } from "pdfjs-dist/web/pdf_viewer.mjs";
import type { Pdfjs } from "./load";

/** While a gesture goes on, the pages are stretched, and not drawn again. */
const drawingDelay = 400;
/** How far a wheel turns to double the size. A trackpad's pinch comes as a wheel too. */
const PIXELS_TO_DOUBLE = 150;
const LONGEST_TURN = 30;

/** Zooms the pages, and not the toolbar, by pinching and by the wheel with Ctrl. Pages that fit go on fitting. */
export function zoomByGestures(pdfjs: Pdfjs, viewer: PDFViewer, signal: AbortSignal): void {
  const { container } = viewer;
  // pdfjs rounds its scale to hundredths, so what a slow gesture adds is saved up.
  let unused = 1;
  function zoomAt([x = 0, y = 0]: number[], factor: number): void {
    const { left, top } = container.getBoundingClientRect();
    const before = viewer.currentScale;
    viewer.updateScale({ scaleFactor: factor * unused, origin: [x - left, y - top], drawingDelay });
    unused = viewer.currentScale === before && Math.abs(unused - 1) < 0.1 ? factor * unused : 1;
  }

  new pdfjs.TouchManager({
    container,
    signal,
    onPinching: (middle: number[], before: number, now: number) => zoomAt(middle, now / before),
    onPanning: (dx: number, dy: number) => viewer.panBy(dx, dy),
  });
  container.addEventListener(
    "wheel",
    (event) => {
      if (!event.ctrlKey && !event.metaKey) return;
      event.preventDefault();
      const turn = Math.max(-LONGEST_TURN, Math.min(LONGEST_TURN, event.deltaY));
      zoomAt([event.clientX, event.clientY], 2 ** (-turn / PIXELS_TO_DOUBLE));
    },
    { passive: false, signal },
  );

  const resizing = new ResizeObserver(() => {
    if (!container.isConnected) return;
    const scale = viewer.currentScaleValue;
    if (Number.isNaN(Number(scale))) viewer.currentScaleValue = scale;
    viewer.update();
  });
  resizing.observe(container);
  signal.addEventListener("abort", () => resizing.disconnect());
}
