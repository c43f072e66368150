import { expect, test } from "vitest";
import { isImpossibleDate } from "./impossible-dates.ts";

test.each([
  "31 February 2011",
  "29 Feb. 2011",
  "31st of April, 2011",
  "February 30, 2011",
  "Monday, 45 March 2011",
  "0 March 2011",
  "2011 February 31",
  "31 février 2011",
  "30-31 April 2011",
  "2011年2月31日",
  "2011-02-31",
  "2011-13",
  "31.02.2011",
  "31 02 2011",
  "14 Febuary 2011",
])("%s is on no calendar", (text) => expect(isImpossibleDate(text)).toBe(true));

test.each([
  "2011",
  "2011-02",
  "02/2011",
  "29 February 2012",
  "14 March 1996 10:30",
  "29-30 April 2011",
  "2011年2月",
  "03/04/1998",
  "Spring 2011",
  "3rd quarter 2011",
  "c. 1996",
  "Vol. 3, March 2011",
  "March 2011 (25 pages)",
])("%s is possible", (text) => expect(isImpossibleDate(text)).toBe(false));
