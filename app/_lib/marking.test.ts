import { expect, test } from "vitest";
import { piecesOf } from "./marking.ts";

test.each([
  [["the use of"], "The rules on [the use, of] the keys"],
  [["the", "key"], "[The] theory of [the] keys and [the] [key]"],
  [["los pawel", "strasse"], "[Łoś, Paweł] in der [Straße]"],
  [["thordur"], "By [Þórður]"],
  [["zoe"], "[Zoe\u0308] and [ZOË]"],
  [["storm surge", "surge barrier"], "A [storm-surge barrier]."],
  [["firewall"], "A [fire\u00ADwall]"],
  [["800-153"], "SP [800–153], not 800 or 153"],
  [["潮汐"], "海洋[潮汐]研究"],
  [["(", "", ".*"], "Nothing (at all) .*"],
  [["storm surge"], "It ends in a storm"],
])("%j are marked as in %s", (terms, marked) => {
  const pieces = piecesOf(marked.replace(/[[\]]/g, ""), terms);
  expect(pieces.map(({ text, isMarked }) => (isMarked ? `[${text}]` : text)).join("")).toBe(marked);
});
