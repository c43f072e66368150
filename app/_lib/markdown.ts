import MarkdownIt from "markdown-it";

const LINK_SCHEMES = ["http:", "https:", "mailto:", "tel:"];
/** The library's own pictures. One from another host would tell that host who reads the page. */
const OWN_IMAGE = /^\/(logo\.png|files\/[\w/]+)(\?[\w=&]*)?$/;

// Without `html`, tags are written out as text.
const markdown = new MarkdownIt({ html: false, linkify: true });
const { escapeHtml } = markdown.utils;
const { rules } = markdown.renderer;

// A link that fails this stays as it was typed. Any base will do to tell a relative address.
markdown.validateLink = (address) => {
  try {
    return LINK_SCHEMES.includes(new URL(address, "https://library.invalid").protocol);
  } catch {
    return false;
  }
};

rules.image = (tokens, at, options, env, renderer) => {
  const image = tokens[at];
  if (!image) return "";
  const address = String(image.attrGet("src"));
  const words = escapeHtml(renderer.renderInlineAsText(image.children ?? [], options, env));
  if (OWN_IMAGE.test(address)) return `<img src="${escapeHtml(address)}" alt="${words}" loading="lazy">`;
  const isInLink = tokens.slice(0, at).findLast(({ type }) => type.startsWith("link_"))?.type === "link_open";
  const text = words || escapeHtml(address);
  return isInLink ? text : `<a href="${escapeHtml(address)}">${text}</a>`;
};

// The page has a first heading of its own.
markdown.core.ruler.push("lower_headings", ({ tokens }) => {
  for (const token of tokens) if (token.tag === "h1") token.tag = "h2";
});

/** HTML that runs nothing, and loads nothing from another host. */
export const htmlOf = (text: string): string => markdown.render(text);
