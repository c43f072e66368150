import { expect, test } from "vitest";
import { damagedWordIn, hasLostLetters, isRewritten } from "./damage.ts";

test.each([
  ["1998-04-03", "4/3/1998"],
  ["1998-04-03", "03.04.98"],
  ["1998-04-03", "35888"],
  ["1998-04-03", "1998-04-03 00:00:00"],
  ["1998-04", "Apr-98"],
  ["96-12", "Dec-96"],
  ["96-12", "Dez 96"],
  ["96-12", "1996-12-01"],
  ["2006/11", "Nov-06"],
  ["3-14", "14-Mar"],
  ["3-14", "3/14/2026"],
  ["MARCH1", "1-Mar"],
  ["March 1996", "Mar-96"],
  ["9780306406157", "9.78031E+12"],
  ["9780306406157", "9,78031E+12"],
  ["12345678901234567", "12345678901234500"],
  ["12E3", "1.20E+04"],
  ["00123", "123"],
  ["1.10", "1.1"],
  ["8995", "8,995"],
  ["09:30", "9:30:00"],
  ["True", "TRUE"],
])("%s saved as %s is a spreadsheet's doing", (value, cell) => {
  expect(isRewritten(value, cell)).toBe(true);
});

test.each([
  ["1998-04-03", "4/5/1998"],
  ["1998-04-03", "1998-03-04"],
  ["1998-04-03", "1898-04-03"],
  ["1998-04", "1998-04-03"],
  ["1998-04-01", "1998-04"],
  ["96-12", "96/12"],
  ["96-12", "96-12-1"],
  ["96-12", "Dec-97"],
  ["3-14", "14-3"],
  ["MAY 1996", "May 1996"],
  ["123", "00123"],
  ["9780306406157", "9780306406158"],
  ["12345678901234567", "12345678901234568"],
])("%s saved as %s is an edit", (value, cell) => {
  expect(isRewritten(value, cell)).toBe(false);
});

test.each([
  ["Dvořák", "Dvo?ák", undefined, true],
  ["Отчёт 😀", "????? ??", undefined, true],
  ["Dvořák", "DvoÅ™Ã¡k", undefined, true],
  ["Łódź", "Lódz", "windows-1252", true],
  ["Łódź", "Lódz", undefined, false],
  ["Café", "Cafe", "windows-1252", false],
  ["Иван", "Ivan", "windows-1252", false],
  ["Why é", "Wh? é", undefined, false],
])("%s saved as %s in %s has lost letters: %s", (value, cell, codePage, expected) => {
  expect(hasLostLetters(value, cell, codePage)).toBe(expected);
});

test.each([
  ["The ?-decay of lead", "?-decay"],
  ["By Erd?s", "Erd?s"],
  ["Is it β-decay? See https://example.org/a?b", undefined],
])("the damaged word of the edit %s is %s", (cell, word) => {
  expect(damagedWordIn(cell, ["On β-decay"], "windows-1252")).toBe(word);
});
