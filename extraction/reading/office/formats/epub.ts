import { Parser } from "htmlparser2";
import { lastOf, type NonEmpty } from "../../../../common/non-empty.ts";
import { InputError } from "../../../input-error.ts";
import { decodeText } from "../../../syntax/text-file.ts";
import { wordSet } from "../../../values/text.ts";
import { type Look, merged, type OfficeFile, type Paragraph, paragraphOf, textOfParagraph } from "../model.ts";
import { type Package, partAt } from "../package.ts";
import { attributeOf, findAll } from "../xml.ts";
import { valuesOfPackage } from "./epub-metadata.ts";

const HEADING: Look = { bold: true, spaceBefore: 12, spaceAfter: 10 };
const LOOKS: Record<string, Look> = {
  h1: { ...HEADING, size: 22 },
  h2: { ...HEADING, size: 16 },
  h3: { ...HEADING, size: 13 },
  ...Object.fromEntries(["b", "strong", "h4", "h5", "h6"].map((tag) => [tag, { bold: true }])),
  ...Object.fromEntries(["i", "em", "cite"].map((tag) => [tag, { italic: true }])),
  ...Object.fromEntries(["head", "script", "style", "del", "rt"].map((tag) => [tag, { hidden: true }])),
  sup: { raised: true },
};
const BLOCKS = wordSet(`p div h1 h2 h3 h4 h5 h6 li dd dt td th tr pre blockquote
  section header footer aside caption figcaption address hr`);

export async function openEpub(parts: Package): Promise<OfficeFile> {
  const path = attributeOf(findAll(await parts.xml("META-INF/container.xml"), "rootfile")[0], "full-path") ?? "";
  const description = await parts.xml(path);
  if (!description) throw new Error("it lacks the part that lists its chapters.");
  const items = new Map(findAll(description, "item").map((item) => [attributeOf(item, "id"), item]));
  const chapters = findAll(description, "itemref")
    .map((listed) => items.get(attributeOf(listed, "idref")))
    .filter((item) => /html/.test(attributeOf(item, "media-type") ?? ""))
    .map((item) => partAt(path, attributeOf(item, "href") ?? ""));
  // Fonts are often listed here too, and lock nothing.
  const encrypted = findAll(await parts.xml("META-INF/encryption.xml"), "CipherReference");
  if (encrypted.some((part) => chapters.includes(partAt("", attributeOf(part, "URI") ?? ""))))
    throw new InputError("PASSWORD_LOCKED", "The EPUB is locked by copy protection (DRM). Import a copy without it.");
  return {
    format: "epub",
    async read() {
      const texts: Paragraph[][] = [];
      for (const name of chapters) texts.push(paragraphsInHtml(decodeText(await parts.bytes(name), "utf-8")));
      const paragraphs = texts.flatMap((own) => (own.length > 0 ? [paragraphOf("", { newPage: true }), ...own] : []));
      const asText = (html: string): string => paragraphsInHtml(html).map(textOfParagraph).join("\n\n");
      return { paragraphs, margins: [], properties: {}, stated: valuesOfPackage(description, asText) };
    },
  };
}

function paragraphsInHtml(html: string): Paragraph[] {
  const looks: NonEmpty<Look> = [{ spaceAfter: 6 }];
  const paragraphs: NonEmpty<Paragraph> = [{ runs: [], look: looks[0] }];
  function begin(): void {
    paragraphs.push({ runs: [], look: lastOf(looks) });
  }
  function add(text: string): void {
    const look = lastOf(looks);
    if (!look.hidden) lastOf(paragraphs).runs.push({ text, look });
  }
  const handlers = {
    onopentagname(tag: string): void {
      looks.push(Object.hasOwn(LOOKS, tag) ? merged(lastOf(looks), LOOKS[tag]) : lastOf(looks));
      if (BLOCKS.has(tag)) begin();
      if (tag === "br") add("\n");
    },
    onclosetag(tag: string): void {
      if (looks.length > 1) looks.pop();
      if (BLOCKS.has(tag)) begin();
    },
    ontext: (text: string) => add(text.replace(/\s+/g, " ")),
  };
  new Parser(handlers, { recognizeSelfClosing: true, recognizeCDATA: true }).end(html);
  return paragraphs.filter((paragraph) => /\S/.test(textOfParagraph(paragraph)));
}
