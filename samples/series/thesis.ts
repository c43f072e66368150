import { drawThesisCover } from "../covers/thesis.ts";
import type { Series } from "../model.ts";

export const thesis: Series = {
  publisher: "University of Ellesmoor",
  accent: "#7a1f2e",
  mostAuthors: 1,
  identifier: (year, serial) => `UE-${year}-${serial}`,
  drawCover: drawThesisCover,
  subjects: [
    "Guilds, Credit and Trust in Medieval",
    "Ballads and Their Singers in the Parish of",
    "Printers, Pedlars and the Reading Public of Early Modern",
    "The Dialect of",
  ],
  method:
    "The argument rests on parish registers, account books and private letters, most of them unpublished. Spelling has been kept as found, and dates are given in the new style. Where the written record fails, I have drawn with caution on interviews and on surviving objects.",
  topics: [
    {
      title: "The Lighthouse Keepers’ Libraries: Reading at the Edge of the World",
      abstract:
        "For ninety years, boxes of books circulated among remote lighthouses by supply boat. Their loan registers show what isolated families chose to read, and what they sent back unopened. This thesis argues that the boxes made one community of people who never met.",
      keywords: "libraries, reading, lighthouses, social history",
      finding: "A manual of beekeeping was renewed eleven times on a rock without a single flower.",
    },
    {
      title: "Saffron, Salt and Smugglers: A History of the Mountain Spice Road",
      abstract:
        "Customs ledgers record only a fraction of the spice that crossed the high passes. Using innkeepers’ accounts and court testimony, this thesis reconstructs the hidden trade. Widows, it finds, financed most of it.",
      keywords: "trade, smuggling, spices, economic history",
      finding: "One consignment travelled inside the pipes of a church organ.",
    },
    {
      title: "Whistled Speech among the Shepherds of Valdorra",
      abstract:
        "The shepherds of one valley can whistle any sentence of their language across two kilometres. From recordings of the last forty fluent whistlers, this thesis describes how vowels become pitch. Children who learn it at school are changing its grammar.",
      keywords: "linguistics, phonetics, endangered languages",
      finding: "Blackbirds near the upper village imitate the call to dinner.",
    },
    {
      title: "Maps of Places That Never Were",
      abstract:
        "Phantom islands stayed on sea charts for centuries after sailors failed to find them. This thesis follows twelve of them from one engraver to the next. Removing an island, it shows, demanded far better evidence than adding one.",
      keywords: "cartography, islands, history of science",
      finding: "One reef owes its existence to a crack in a copper plate.",
    },
    {
      title: "Bells and the Ordering of Time in the Market Town",
      abstract:
        "Before clocks were common, bells told a town when to trade, pray and put out its fires. Disputes over who might ring them reveal a long contest between church, guild and council. The railway timetable ended it within a decade.",
      keywords: "bells, timekeeping, urban history, sound",
      finding: "The curfew was rung ten minutes late for years to oblige a brewer.",
    },
    {
      title: "The Women Who Computed the Tides",
      abstract:
        "Tide tables were long calculated by hand, by women whose names never appeared in them. Wage books and marginal initials identify thirty-one of these computers. Several devised shortcuts that were later credited to their directors.",
      keywords: "tides, history of computing, women in science",
      finding: "Their checking marks were adapted from knitting patterns.",
    },
  ],
};
