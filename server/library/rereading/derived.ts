import { type Signature, signatureOf } from "../../../extraction/classes/signature.ts";
import { LAYOUT_VERSION, SIGNATURE_VERSION } from "../../../extraction/versions.ts";
import type { Library } from "../core/library.ts";
import { makeLayout, storeLayout } from "../documents/layouts.ts";
import { forgetPageImages } from "../documents/page-images.ts";
import type { FreshReading } from "./afresh.ts";

/** Stores a layout that was made anew. Pages that it turns another way are drawn again, so that boxes still fit them. */
export async function keepLayout(library: Library, { document, layout, remade }: FreshReading): Promise<void> {
  if (!remade) return;
  // If a person has chosen another title page meanwhile, the layout of that page may be stored by now.
  const { id, titlePage, titlePageChosen } = document;
  if ((await library.db.document.count({ where: { id, titlePage, titlePageChosen } })) === 0) return;
  const turnIn = (pages: typeof layout.pages, page: number): number =>
    pages.find(({ number }) => number === page)?.turn ?? 0;
  const earlier = remade.replaces?.pages ?? [];
  const turned = [...earlier, ...layout.pages]
    .map(({ number }) => number)
    .filter((page) => turnIn(earlier, page) !== turnIn(layout.pages, page));
  for (const page of new Set(turned)) await forgetPageImages(library, document, page);
  await storeLayout(library, document, layout);
}

/** The signature to put in place of a document's own in the index of classes, if it has one there that is old. */
export async function renewedSignature(
  library: Library,
  { document, layout }: FreshReading,
): Promise<Signature | undefined> {
  const stored = document.entry?.signature as Signature | undefined;
  const { laidOut = false } = layout;
  const hasSamePages = document.layoutVersion === LAYOUT_VERSION && document.laidOut === laidOut;
  if (!stored || (stored.version === SIGNATURE_VERSION && hasSamePages)) return undefined;
  const followsClass = document.titlePageChosen && document.titlePage === document.class?.titlePage;
  if (!followsClass) return signatureOf(layout);
  // A class whose title page was set is still known by the page that was mistaken, since newcomers arrive with that one.
  return signatureOf(await makeLayout(library, { ...document, laidOut, titlePageChosen: false }, library.backlogPool));
}
