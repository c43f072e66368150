import { anyOf, closing, opening, somewhere, whole } from "./lists.ts";

// The stock words of title pages, as patterns for folded text (see `foldWords`). lists/en.txt says what each list holds.

export const BY_LINE = whole("by", "by alone");
export const BY_FIRST = opening("by");
export const OTHERS_FOLLOW = somewhere("others follow");
export const OFFICE = somewhere("office");
export const OFFICIAL = somewhere("official");
export const EDITOR = opening("editor");
export const EARLIER_DEGREE = new RegExp(`^${anyOf("earlier degree")} `);

export const THESIS = somewhere("thesis");
export const DEGREE = somewhere("degree");
export const SUBMISSION = somewhere("submission");
export const WORKING_PAPER = somewhere("working paper");
export const MEMORANDUM = somewhere("memorandum");
export const REPORT = somewhere("report");
export const PREPRINT = somewhere("preprint");
export const MEETING = somewhere("meeting");
export const JOURNAL = somewhere("journal");
export const VENUE = somewhere("meeting", "journal", "pages");
/** A line that says what kind of work this is, and nothing of its subject. */
export const GENRE = new RegExp(
  `^(?:${anyOf("qualifier")} )*${anyOf("kind of work", "thesis")}(?: ${anyOf("qualifier", "kind of work", "thesis")})*$`,
);
export const CIRCUMSTANCE = opening("circumstance");
export const SPONSOR = somewhere("sponsor");
export const THANKS = somewhere("thanks");

export const ABSTRACT_FIRST = new RegExp(`^${anyOf("abstract")}(?: ${anyOf("abstract")})?(?: |$)`);
export const SUMMARY_FIRST = opening("summary");
export const KEYWORDS_FIRST = opening("keywords");
export const CLASSIFICATION_FIRST = opening("classification");
export const CONTENTS = whole("contents");
export const REFERENCES = new RegExp(`^(?:\\d+ )?${anyOf("references")}$`);
/** Headings of the front matter and of a first section. */
export const HEADING = new RegExp(
  `^(?:(?:\\d+|i|chapter \\w+) )?${anyOf("abstract", "summary", "keywords", "contents", "references", "heading")}$`,
);
export const TITLE_LABEL = whole("title label");
export const NOT_A_TITLE = whole("not a title");
export const PART_FIRST = opening("part");

export const PUBLISHED_ON = somewhere("published on");
export const ONLINE_ON = somewhere("online on");
export const DATE_LABEL = closing("date label");
export const DEFENDED_ON = somewhere("defended on");
export const IN_PRESS = somewhere("in press");
export const OTHER_DATE = somewhere("other date");
export const SEASON = closing("seasons");

export const OTHER_NUMBER = somewhere("other number");
export const OWN_NUMBER = closing("own number");

export const UNIVERSITY = somewhere("university");
export const SUBUNIT = somewhere("subunit");
export const TOP_BODY = somewhere("top body", "university");
export const PUBLISHED_BY = somewhere("published by");
/** As in "Harbour Board Working Paper No.", which names a series and not the body. */
export const BEFORE_A_NUMBER = closing("number sign");
export const PUBLISHING_HOUSE = closing("publishing house");
export const DONE_AT = whole("done at");
export const DISTRIBUTOR = somewhere("distributor");
export const STREET = somewhere("street");
export const REGION = whole("regions");
export const ENDS_IN_REGION = new RegExp(`(?:^| )${anyOf("regions")}(?: \\d+)*$`);
