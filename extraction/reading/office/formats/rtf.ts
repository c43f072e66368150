import { finished } from "node:stream/promises";
import { Tokenize } from "rtf-stream-parser";
import { lastOf, type NonEmpty } from "../../../../common/non-empty.ts";
import { InputError } from "../../../input-error.ts";
import type { OfficeFile } from "../model.ts";
import { isPageField } from "./cleaning.ts";
import { type RtfGroup, isGroup, nameOf, type RtfToken } from "./rtf-groups.ts";
import { readRtf } from "./rtf-text.ts";

/** The tokeniser's kinds of token. */
const GROUP_START = 0;
const GROUP_END = 1;
/** Comments, embedded files, links to a template, and the instructions of fields. */
const LEFT_OUT = /^(?:annotation|atn\w+|atrf\w+|objdata|template|fldinst|datafield|do[cC]var)$/;
const REVISION = /^(?:deleted|revised|mv[ft]|(?:cr|rev)(?:auth|date|dttm)(?:del)?|chatn)$/;
/** Words that stand for text or end some, and so are deleted with it. */
const TEXT_WORD = /^(?:['~_{}\\-]|u|tab|line|e[mn]dash|[lr](?:dbl)?quote|bullet)$/;

export async function openRtf(bytes: Buffer): Promise<OfficeFile> {
  const document = cleaned(await parse(bytes), false);
  return {
    format: "rtf",
    read: async () => readRtf(document),
    cleanCopy: async () => Buffer.from(write(document), "latin1"),
  };
}

async function parse(bytes: Buffer): Promise<RtfGroup> {
  const open: NonEmpty<RtfGroup> = [[]];
  let document: RtfGroup | undefined;
  const tokens = new Tokenize().on("data", (token: RtfToken & { type: number }) => {
    if (document) return;
    if (token.type === GROUP_START) {
      const group: RtfGroup = [];
      lastOf(open).push(group);
      open.push(group);
    } else if (token.type !== GROUP_END) lastOf(open).push(token);
    else if (open.length === 2) document = lastOf(open);
    else open.pop();
  });
  await finished(tokens.end(bytes));
  if (document) return document;
  throw new InputError("TRUNCATED_FILE", "The RTF file is cut short, as by a download that did not finish.");
}

/** LibreOffice would print what was deleted, and would put any file that a field names on the page. */
function cleaned(group: RtfGroup, startsDeleted: boolean): RtfGroup {
  if (nameOf(group) === "field") {
    const instruction = group.filter(isGroup).filter((one) => nameOf(one) === "fldinst");
    const [, page] = /^\s*(\w+)/.exec(spelt(instruction)) ?? [];
    if (page && !startsDeleted && isPageField(spelt(instruction)))
      return [{ word: "field" }, [{ word: "*" }, { word: "fldinst" }, { data: Buffer.from(page) }]];
  }
  let isDeleted = startsDeleted;
  return group.flatMap((node): RtfGroup => {
    if (isGroup(node)) {
      const name = nameOf(node) ?? "";
      return LEFT_OUT.test(name) || (isDeleted && /^(?:pict|shp\w*|footnote)$/.test(name))
        ? []
        : [cleaned(node, isDeleted)];
    }
    const { word, param } = node;
    if (word === "deleted" || word === "mvf") isDeleted = param !== 0;
    if (word === "plain") isDeleted = false;
    if (word === undefined || TEXT_WORD.test(word)) return isDeleted ? [] : [node];
    return word === "field" || word === "fldrslt" || REVISION.test(word) || LEFT_OUT.test(word) ? [] : [node];
  });
}

/** The plain letters of some groups. */
const spelt = (group: RtfGroup): string =>
  group
    .map((node) => (isGroup(node) ? spelt(node) : (node.data?.toString("latin1") ?? (node.word === "\\" ? "\\" : ""))))
    .join("");

function write(node: RtfGroup | RtfToken): string {
  if (isGroup(node)) return `{${node.map(write).join("")}}`;
  const { word, param = "", data } = node;
  if (word === "'" && data) return `\\'${data.toString("hex")}`;
  const control = word === undefined ? "" : /^[a-z]/i.test(word) ? `\\${word}${param} ` : `\\${word}`;
  return control + (data?.toString("latin1") ?? "");
}
