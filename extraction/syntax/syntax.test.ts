import fc from "fast-check";
import iconv from "iconv-lite";
import { describe, expect, test } from "vitest";
import { saved } from "../../e2e/testing/made-up/reports.ts";
import { runPattern, withPatternLimit } from "./pattern-limit.ts";
import { compilePattern, escapePattern } from "./pattern.ts";
import { didYouMean, problemAt, ProblemsError } from "./problem.ts";
import { decodeText, readTextFile } from "./text-file.ts";

describe("text files", () => {
  const text = "<a b=”é”>\n€ 5 – “six”\n";

  test.each([
    ["utf-8", false],
    ["utf-8", true],
    ["utf-16le", true],
    ["utf-16be", true],
    ["windows-1252", false],
  ] as const)("%s, byte order mark %s", (encoding, addBOM) => {
    for (const lineEnd of ["\n", "\r\n", "\r"]) {
      expect(decodeText(iconv.encode(text.replaceAll("\n", lineEnd), encoding, { addBOM }))).toBe(text);
    }
  });

  test("a stale declaration is not heeded", () => {
    const declaring = (encoding: string): string => `<?xml version="1.0" encoding="${encoding}"?>${text}`;
    expect(decodeText(iconv.encode(declaring("UTF-8"), "windows-1252"))).toBe(declaring("UTF-8"));
    expect(decodeText(Buffer.from(declaring("ISO-8859-1")))).toBe(declaring("ISO-8859-1"));
  });

  test("UTF-16 with no byte-order mark is refused with how to save it", async () => {
    const [file] = saved({ "a.xml": iconv.encode(text, "utf-16le") });
    await expect(readTextFile(file!)).rejects.toThrow("it is not plain text. Save it as UTF-8.");
  });

  test("a missing file is named", async () => {
    await expect(readTextFile("absent.xml")).rejects.toThrow("Cannot read absent.xml: there is no such file.");
  });
});

describe("patterns", () => {
  test.each([
    [String.raw`\Aab\z`, "ab", "ab\n"],
    [String.raw`a\hb`, "a\u00a0b", "a\nb"],
    ["^[[:alpha:][:digit:]]+$", "é9", "é-"],
    ["(?i)ford", "FORD", "fort"],
    ["(?P<c>.)(?P=c)", "aa", "ab"],
    [String.raw`\'\d{2}\-\ \#`, "'98- #", "98- #"],
    [String.raw`^[\w-.]+$`, "a-b.c", "a,b"],
    ["^a{,2}]{x}$", "aa]{x}", "aaa]{x}"],
    [String.raw`(?<!\p{Lu})\++?[]a]`, "+]", "A+]"],
  ])("%s", (source, hit, miss) => {
    expect([hit, miss].map((text) => compilePattern(source).test(text))).toEqual([true, false]);
  });

  test.each([
    ["a(?>b)", 1, "Atomic groups"],
    [String.raw`a\d++`, 3, "Possessive"],
    ["a(b(c)", 1, "never closed"],
    ["(?i)ab)", 6, 'has no "("'],
    ["a[bc", 1, "never closed"],
    ["[[:alfa:]]", 1, 'Did you mean "alpha"?'],
    ["a(?i)b", 1, "must open"],
    [String.raw`ab\y`, 2, "no meaning"],
    ["*a", 0, "nothing to repeat"],
  ])("%s is refused", (source, offset, message) => {
    expect(() => compilePattern(source)).toThrow(
      expect.objectContaining({ offset, message: expect.stringContaining(message) }),
    );
  });

  test("escaped text matches itself", () => {
    fc.assert(
      fc.property(fc.string(), (text) => {
        expect(compilePattern(escapePattern(text)).exec(text)?.[0]).toBe(text);
      }),
      { seed: 1 },
    );
  });

  test("work that was only kept waiting, as on a busy machine, is not taken for a runaway", () => {
    const waiting = () => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 500);
    expect(withPatternLimit(waiting, 300)).toBe("timed-out");
  });

  test("a runaway is stopped and named, and the next one runs", () => {
    const runaway = () => runPattern("pattern on line 4", () => /(a+)+b/.test("a".repeat(60)));
    expect(() => withPatternLimit(runaway, 300)).toThrow("The pattern on line 4 was stopped after 0.3 s.");
    expect(withPatternLimit(() => runPattern("other", () => /a/.test("a")))).toBe(true);
  });
});

test("a problem shows its place and the nearest word", () => {
  const source = "one\n  titel";
  const problem = problemAt(source, 6, `Unknown.${didYouMean("titel", ["date", "title"])}`);
  expect(new ProblemsError("BAD_TEMPLATE", source, [problem], "a.xml").message).toBe(
    'a.xml, line 2, column 3: Unknown. Did you mean "title"?\n    titel\n    ^',
  );
  expect(didYouMean("zebra", ["date", "title"])).toBe("");
});
