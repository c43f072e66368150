import type { Listing } from "../../../extraction/listings/model.ts";
import { MAX_PAGE_BYTES, type SavedPage } from "../../../extraction/listings/page/saved-page.ts";
import { permit } from "../access/permissions.ts";
import type { Caller } from "../core/caller.ts";
import { refuse } from "../core/input.ts";
import { liveOntologies } from "./ontologies.ts";

export interface BenchRequest {
  name: string;
  /** As it stands in the editor. */
  source: string;
  html?: string;
  url?: string;
}

/** Reads a page with an ontology that need not be saved. Nothing is stored, and no link is followed. */
export async function tryOntology(caller: Caller, { name, source, html, url }: BenchRequest): Promise<Listing> {
  permit(caller, "manage ontologies");
  const { library } = caller;
  if (!html === !url) refuse("Give either a page's text or its address.");
  const markup = (text: string): string =>
    /<[a-z!][^>]*>/i.test(text) ? text : `<pre>${text.replaceAll("&", "&amp;").replaceAll("<", "&lt;")}</pre>`;
  const page: SavedPage = url
    ? await library.fetcher.get(url, { mostBytes: MAX_PAGE_BYTES, once: true })
    : { url: "about:blank", bytes: Buffer.from(markup(html ?? "")) };
  const { decisions } = (await liveOntologies(library)).find((one) => one.name === name) ?? {};
  return library.pool.run("readListing", { page, ontologies: [{ name, source, decisions }], chosen: true });
}
