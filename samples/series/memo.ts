import { drawMemoCover } from "../covers/memo.ts";
import type { Series } from "../model.ts";

export const memo: Series = {
  publisher: "Halden Computing Laboratory",
  accent: "#c23b20",
  mostAuthors: 3,
  identifier: (_year, serial) => `HCL-TM-${serial}`,
  drawCover: drawMemoCover,
  subjects: [
    "Scheduling Trams in Real Time for",
    "A Fault-Tolerant Sensor Network for the Bridges of",
    "Lessons from Ten Years of Running the Municipal Database of",
    "Routing Ambulances in",
  ],
  method:
    "The prototype ran on twelve ordinary machines joined by one switch. Every experiment was repeated thirty times from a cold start, with faults injected at random moments. We report medians and the slowest run, because averages hid the behaviour that users complained about.",
  topics: [
    {
      title: "Why Buses Come in Threes, and How to Stop Them",
      abstract:
        "A late bus collects more passengers and grows later still, until the next one catches it. We simulate a city network and test simple holding rules that need no central control. Waiting times fell by a quarter with no extra vehicles.",
      keywords: "transport, simulation, scheduling, control",
      finding: "Drivers preferred a coloured lamp on the dashboard to a countdown in seconds.",
    },
    {
      title: "Clocks That Disagree: Ordering Events without Trusting Time",
      abstract:
        "Computer clocks drift, jump and sometimes run backwards. We catalogue forty failures that followed from trusting them, and describe a log that orders events by cause instead. It costs sixteen bytes a message.",
      keywords: "distributed systems, clocks, consistency",
      finding: "One outage began when a leap second reached half of the cluster a day early.",
    },
    {
      title: "Teaching a Machine to Read Ships’ Logbooks",
      abstract:
        "Old logbooks hold millions of weather observations in difficult handwriting. Our recogniser uses the ship’s likely course to choose between doubtful digits. It reads barometer columns as accurately as volunteers do, and asks for help when unsure.",
      keywords: "handwriting recognition, archives, climate, machine learning",
      finding: "Sketches of whales in the margins were at first transcribed as the number three.",
    },
    {
      title: "A File Format for the Next Five Hundred Years",
      abstract:
        "We asked students to recover documents from unfamiliar storage formats with no manual. Formats that describe themselves in plain text were decoded in hours, and compressed ones never. We draw seven rules for digital preservation from their attempts.",
      keywords: "digital preservation, file formats, archives",
      finding: "The winning team began by printing the bytes on a roll of wallpaper.",
    },
    {
      title: "The Energy Cost of a Search",
      abstract:
        "We metered every component of a small search engine for a year. Idle machines used more electricity than all the queries together. Letting replicas sleep at night saved forty per cent and delayed one query in a thousand.",
      keywords: "energy, search engines, measurement",
      finding: "Waste heat from the rack now warms the laboratory’s tomato seedlings.",
    },
    {
      title: "Error Messages That People Can Act On",
      abstract:
        "Two hundred volunteers tried to recover from the same faults under differently worded messages. Naming the cause and one next step tripled their success. Apologies and error codes made no measurable difference.",
      keywords: "usability, errors, writing, experiments",
      finding: "Nobody read past the second sentence, however the dialogue box was decorated.",
    },
  ],
};
