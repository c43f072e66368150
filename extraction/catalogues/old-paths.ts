// The addresses at which DSpace and EPrints show an item and its files, each reduced to the item's own path.

const MOUNT = String.raw`^(?:/(?:xmlui|jspui|dspace))?`;
/** "/handle/1721.1/42", "/bitstream/handle/1721.1/42/a.pdf" and "/bitstream/1721.1/42/1/a.pdf". */
const HANDLE = new RegExp(String.raw`${MOUNT}/(?:handle|bitstream/handle|bitstream)/(\d[\w.]*/[^/;]+)(?:[/;]|$)`);
/** Since DSpace 7. */
const ITEM = /^\/(?:items|entities\/\w+)\/([\da-f]{8}-[\da-f-]{27})(?:\/|$)/;
/** "/123/", "/id/eprint/123" and "/123/1/a.pdf". EPrints 2 had "/archive/00000123/". */
const EPRINT = /^(?:\/id\/eprint|\/archive)?\/0*([1-9]\d{0,9})(?:\/?$|\/index\.html$|\/\d+[\w.]*\/)/;
const LONGEST = 300;

/** Nothing for a path that is none of those. */
export function itemPathOf(path: string): string | undefined {
  const plain = path.replace(/%2F/gi, "/");
  const handle = HANDLE.exec(plain)?.[1];
  const item = ITEM.exec(plain)?.[1];
  const eprint = EPRINT.exec(plain)?.[1];
  if (handle) return handle.length > LONGEST ? undefined : `/handle/${handle}`;
  return item ? `/items/${item}` : eprint && `/${eprint}`;
}
