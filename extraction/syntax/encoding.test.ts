import { isUtf8 } from "node:buffer";
import iconv from "iconv-lite";
import { expect, test } from "vitest";
import { encodingOf } from "../../common/encoding.ts";

const META = '<meta charset="koi8-r">Приливы';

test.each([
  [
    "a byte order mark outranks a person",
    iconv.encode(META, "utf-16le", { addBOM: true }),
    { named: "cp1251" },
    "utf-16le",
  ],
  ["a person outranks valid UTF-8", Buffer.from(META), { named: "cp1251" }, "windows-1251"],
  ["valid UTF-8 outranks a declaration", Buffer.from(META), { declared: "latin1" }, "utf-8"],
  ["a server outranks the file", iconv.encode(META, "cp1251"), { declared: "cp1251" }, "windows-1251"],
  ["a server may name UTF-16", iconv.encode("Tides", "utf-16be"), { declared: "utf-16be" }, "utf-16be"],
  ["a page declares", iconv.encode(META, "koi8-r"), {}, "koi8-r"],
  ["XML declares", iconv.encode('<?xml version="1.0" encoding="ISO-8859-2"?>Łódź', "latin2"), {}, "iso-8859-2"],
  ["a false claim of UTF-8 says nothing", iconv.encode("Café", "latin1"), { declared: "utf-8" }, undefined],
  [
    "nor does an encoding that cannot be decoded",
    iconv.encode("Café", "latin1"),
    { declared: "iso-2022-kr" },
    undefined,
  ],
  ["nothing is guessed", iconv.encode("Café", "latin1"), {}, undefined],
])("%s", (_, bytes, hints, encoding) => {
  expect(encodingOf(bytes, { isUtf8: isUtf8(bytes), ...hints })).toBe(encoding);
});
