import { lastOf, type NonEmpty } from "../../../../common/non-empty.ts";
import { type Look, type Manuscript, type Paragraph, textOfParagraph, TWIPS_IN_A_POINT } from "../model.ts";
import { propertiesOf } from "../properties.ts";
import { decodeIn } from "./code-pages.ts";
import { type RtfGroup, groupsIn, isGroup, nameOf, type RtfToken, wordAt } from "./rtf-groups.ts";

const MARGIN = /^(?:header|footer)[lrf]?$/;
const NO_TEXT = /^(?:fonttbl|colortbl|stylesheet|info|pict|nonshppict|shprslt|sp|listtable|footnote|xe|tc)$/;
// oxfmt-ignore
const SIGNS: Record<string, string> = {
  tab: "\t", line: "\n", page: "\f", "~": " ", _: "-", "{": "{", "}": "}", "\\": "\\", bullet: "•",
  emdash: "—", endash: "–", lquote: "‘", rquote: "’", ldblquote: "“", rdblquote: "”",
};
const PARAGRAPH_END = /^(?:par|cell|nestcell|sect|\n|\r)$/;
/** By a font's `\fcharset`. */
// oxfmt-ignore
const CODE_PAGES: Record<number, number> = {
  0: 1252, 77: 10000, 128: 932, 129: 949, 134: 936, 136: 950, 161: 1253, 162: 1254, 163: 1258, 177: 1255, 178: 1256,
  186: 1257, 204: 1251, 222: 874, 238: 1250,
};

const CHANGES: Record<string, (param: number | undefined) => Look> = {
  plain: () => ({ size: 12, bold: false, italic: false, raised: false, hidden: false }),
  pard: () => ({ alignment: "left", spaceBefore: 0, spaceAfter: 0, newPage: false }),
  fs: (halves = 24) => ({ size: halves / 2 }),
  b: (param) => ({ bold: param !== 0 }),
  i: (param) => ({ italic: param !== 0 }),
  v: (param) => ({ hidden: param !== 0 }),
  super: () => ({ raised: true }),
  nosupersub: () => ({ raised: false }),
  ql: () => ({ alignment: "left" }),
  qj: () => ({ alignment: "left" }),
  qc: () => ({ alignment: "centre" }),
  qr: () => ({ alignment: "right" }),
  sb: (twips = 0) => ({ spaceBefore: twips / TWIPS_IN_A_POINT }),
  sa: (twips = 0) => ({ spaceAfter: twips / TWIPS_IN_A_POINT }),
  pagebb: (param) => ({ newPage: param !== 0 }),
};

/** What holds until the end of a group. */
interface State {
  look: Look;
  codePage: number;
  /** How many bytes follow a Unicode character, for readers that do not know it. */
  substitutes: number;
}

export function readRtf(document: RtfGroup): Manuscript {
  const codePages = codePagesIn(document);
  const read = (group: RtfGroup): Paragraph[] => paragraphsIn(group, codePages);
  const textOf = (groups: RtfGroup[]): string => groups.flatMap(read).map(textOfParagraph).join("\n");
  const info = (name: RegExp): string => textOf(groupsIn(groupsIn(document, /^info$/), name));
  const watermarks = groupsIn(document, /^sp$/).filter(
    (setting) => textOf(groupsIn(setting, /^sn$/)) === "gtextUNICODE",
  );
  return {
    paragraphs: [document, ...groupsIn(document, /^footnote$/)].flatMap(read),
    margins: [textOf(groupsIn(document, MARGIN)), textOf(groupsIn(watermarks, /^sv$/))],
    properties: propertiesOf({ title: info(/^title$/), author: info(/^author$/), keywords: info(/^keywords$/) }),
    hasPictures: groupsIn(document, /^pict$/).length > 0,
  };
}

interface CodePages {
  usual: number;
  byFont: Map<number | undefined, number>;
}

function codePagesIn(document: RtfGroup): CodePages {
  const tokensOf = (group: RtfGroup): RtfToken[] => group.flatMap((node) => (isGroup(node) ? tokensOf(node) : node));
  const own = (document as RtfToken[]).find(({ word }) => word === "ansicpg")?.param ?? 1252;
  const byFont: CodePages["byFont"] = new Map();
  let font = 0;
  for (const { word, param = 0 } of tokensOf(groupsIn(document, /^fonttbl$/))) {
    if (word === "f") font = param;
    if (word === "fcharset") byFont.set(font, CODE_PAGES[param] ?? own);
  }
  const usualFont = (document as RtfToken[]).find(({ word }) => word === "deff")?.param;
  return { usual: own === 1252 ? (byFont.get(usualFont) ?? own) : own, byFont };
}

function paragraphsIn(whole: RtfGroup, codePages: CodePages): Paragraph[] {
  const paragraphs: NonEmpty<Paragraph> = [{ runs: [], look: {} }];

  function walk(group: RtfGroup, { ...state }: State): void {
    // A character may be spread over several tokens, so bytes are gathered until something else comes.
    let bytes: Buffer[] = [];
    let skipping = 0;
    function add(text: string): void {
      if (text && !state.look.hidden) lastOf(paragraphs).runs.push({ text, look: state.look });
    }
    function flush(): void {
      if (bytes.length > 0) add(decodeIn(state.codePage, Buffer.concat(bytes)));
      bytes = [];
    }
    function obey({ word = "", param }: RtfToken): void {
      const sign = Object.hasOwn(SIGNS, word) && SIGNS[word];
      const change = Object.hasOwn(CHANGES, word) && CHANGES[word];
      if (word === "u") add(String.fromCharCode(param ?? 0));
      else if (word === "uc") state.substitutes = param ?? 1;
      else if (word === "f") state.codePage = codePages.byFont.get(param) ?? codePages.usual;
      else if (sign) add(sign);
      else if (change) state.look = { ...state.look, ...change(param) };
      else if (PARAGRAPH_END.test(word)) {
        lastOf(paragraphs).look = state.look;
        paragraphs.push({ runs: [], look: {} });
      }
      skipping = word === "u" ? state.substitutes : 0;
    }
    for (const node of group) {
      if (!isGroup(node) && node.data && node.word !== "bin") {
        bytes.push(node.data.subarray(skipping));
        skipping = Math.max(0, skipping - node.data.length);
        continue;
      }
      flush();
      if (!isGroup(node)) obey(node);
      else if (isText(node)) walk(node, state);
    }
    flush();
  }

  walk(whole, { look: { size: 12 }, codePage: codePages.usual, substitutes: 1 });
  return paragraphs;
}

/** Of the starred groups, only a shape's holds text, that of its box. */
function isText(group: RtfGroup): boolean {
  const name = nameOf(group) ?? "";
  return wordAt(group, 0) === "*" ? name === "shpinst" : !NO_TEXT.test(name) && !MARGIN.test(name);
}
