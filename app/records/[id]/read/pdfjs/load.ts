import type * as Core from "pdfjs-dist";
import type * as Components from "pdfjs-dist/web/pdf_viewer.mjs";

export type Pdfjs = typeof Core & { components: typeof Components };

const fromServer = <Module>(address: string): Promise<Module> => import(/* turbopackIgnore: true */ address);

/** Its rules would spoil Recto's other pages, so they go when `signal` is aborted. */
function addStyles(href: string, signal: AbortSignal): Promise<unknown> {
  const link = Object.assign(document.createElement("link"), { rel: "stylesheet", href });
  document.head.prepend(link);
  signal.addEventListener("abort", () => link.remove());
  return new Promise((resolve, reject) => {
    link.addEventListener("load", resolve);
    link.addEventListener("error", () => reject(new Error("The reader's styles did not arrive.")));
  });
}

/** `assets` is where Recto serves the package. Its legacy build also runs in browsers that are a year or two old. */
export async function loadPdfjs(assets: string, signal: AbortSignal): Promise<Pdfjs> {
  const [core] = await Promise.all([
    fromServer<typeof Core>(`${assets}/legacy/build/pdf.min.mjs`),
    addStyles(`${assets}/legacy/web/pdf_viewer.css`, signal),
  ]);
  core.GlobalWorkerOptions.workerSrc = `${assets}/legacy/build/pdf.worker.min.mjs`;
  // The components find the core in a global, so it has to come first.
  return { ...core, components: await fromServer<typeof Components>(`${assets}/legacy/web/pdf_viewer.mjs`) };
}

/** Without these, scans come out blank and some scripts are lost, with no more than a warning. */
export const resourcesIn = (assets: string): Record<string, string> => ({
  wasmUrl: `${assets}/wasm/`,
  standardFontDataUrl: `${assets}/standard_fonts/`,
  cMapUrl: `${assets}/cmaps/`,
  iccUrl: `${assets}/iccs/`,
});
