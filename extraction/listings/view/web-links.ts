import { type AnyNode, type Element, hasChildren, isComment, isTag } from "domhandler";
import { isUrl } from "../../reading/file-kinds.ts";
import { parseHtml } from "../page/html.ts";
import { resolveLink } from "../page/page.ts";
import type { SavedPage } from "../page/saved-page.ts";
import { unarchived } from "../page/web-archive.ts";

/** What browsers and their extensions write at the head of a page that they save. */
const SAVED_FROM = /(?:saved from url=\(\d+\)|^\s*url: )(https?:\/\/\S+)/im;

function nodesIn(node: AnyNode, into: AnyNode[] = []): AnyNode[] {
  into.push(node);
  if (hasChildren(node)) for (const child of node.children) nodesIn(child, into);
  return into;
}

function claimedAddress({ name, attribs }: Element): string | undefined {
  if (name === "link" && /^canonical$/i.test(attribs.rel ?? "")) return attribs.href;
  return name === "meta" && attribs.property === "og:url" ? attribs.content : undefined;
}

/** The web address of each link that leads to a `file:` address in a saved page, as far as the page tells where it is from. */
export async function webLinks(saved: SavedPage): Promise<Record<string, string>> {
  const page = await unarchived(saved);
  const nodes = nodesIn(parseHtml(page));
  const elements = nodes.filter(isTag);
  const savedFrom = nodes.filter(isComment).flatMap(({ data }) => SAVED_FROM.exec(data)?.[1] ?? [])[0];
  const site = savedFrom ?? elements.map(claimedAddress).find((address) => address && isUrl(address));
  const base = elements.find(({ name }) => name === "base")?.attribs.href;
  const localBase = resolveLink(base, page.url) ?? page.url;

  const links: Record<string, string> = {};
  for (const { name, attribs } of elements) {
    const href = name === "a" ? attribs.href?.trim() : undefined;
    const local = resolveLink(href, localBase);
    if (!href || !local?.startsWith("file:")) continue;
    // Many sites give one canonical address to all their pages, so that tells the host and not the folder.
    const known = href.startsWith("/") ? site : savedFrom;
    const from = known ? (resolveLink(base, known) ?? known) : href.startsWith("//") ? `https:${href}` : undefined;
    const address = from && resolveLink(href, from);
    if (address) links[local] = address;
  }
  return links;
}
