import { load } from "cheerio";
import { type Element, isTag } from "domhandler";
import sanitizeHtml from "sanitize-html";
import { InputError } from "../../input-error.ts";
import { wordSet } from "../../values/text.ts";
import { parseHtml } from "../page/html.ts";
import type { SavedPage } from "../page/saved-page.ts";
import { unarchived } from "../page/web-archive.ts";

const SHOWN = new Set([
  ...sanitizeHtml.defaults.allowedTags,
  ...wordSet(
    "html head body style img center font big tt strike del ins nobr dir details summary label legend fieldset",
  ),
]);
/** These go with all that is in them. Any other element that is not shown leaves its text. */
const DROPPED = wordSet(`script noscript template iframe frameset noframes object embed applet svg math select textarea
  input title meta link base audio video canvas map dialog source`);
const BLOCKS = wordSet("form marquee xmp listing plaintext");
const ATTRIBUTES = wordSet(`data-at data-href class id style lang dir title alt open align valign colspan rowspan width
  height border cellpadding cellspacing bgcolor color text face size nowrap start type`);
/** The paths of a page that nests a thousand deep would outweigh it many times. */
const MOST_PATH_CHARACTERS = 50_000_000;

/** Notes each element's path in the original, since what is left out moves the others. Gives the length of those paths. */
function marked(element: Element, path: string): number {
  const { name, attribs } = element;
  delete attribs["data-href"];
  attribs["data-at"] = path;
  // A browser looks up a link's host as soon as the pointer is over it.
  if (name === "a" && attribs.href) attribs["data-href"] = attribs.href.trim();
  if (!SHOWN.has(name)) element.name = BLOCKS.has(name) ? "div" : "span";
  let length = path.length;
  const children = element.children.filter(isTag);
  element.children = element.children.filter((child) => !isTag(child) || !DROPPED.has(child.name));
  for (const [at, child] of children.entries())
    if (!DROPPED.has(child.name)) length += marked(child, path === "" ? `${at}` : `${path}/${at}`);
  return length;
}

/**
 * A page with no scripts, frames, forms or addresses. Its own styles stay, and may name other hosts, so serve it only
 * under a policy that lets it ask for nothing.
 */
export async function showPage(saved: SavedPage): Promise<string> {
  const document = parseHtml(await unarchived(saved));
  const root = document.children.find(isTag)!;
  if (marked(root, "") > MOST_PATH_CHARACTERS)
    throw new InputError("PAGE_TOO_DEEP", "The page nests too many elements too deeply to be shown.");
  const markup = sanitizeHtml(load(document).html(root), {
    allowedTags: [...SHOWN],
    allowedAttributes: { "*": [...ATTRIBUTES], img: ["src"] },
    allowVulnerableTags: true,
    parseStyleAttributes: false,
    transformTags: {
      img: (tagName, { src = "", ...attribs }) => ({
        tagName,
        attribs: /^data:image\//i.test(src) ? { ...attribs, src } : attribs,
      }),
    },
    allowedSchemes: ["data"],
  });
  return document["x-mode"] === "quirks" ? markup : `<!doctype html>${markup}`;
}
