import { drawSurveyCover } from "../covers/survey.ts";
import type { Series } from "../model.ts";

export const survey: Series = {
  publisher: "Ardmere Coastal Survey",
  accent: "#1f6c7b",
  mostAuthors: 3,
  identifier: (year, serial) => `ACS-${year}-${serial}`,
  drawCover: drawSurveyCover,
  subjects: [
    "Tidal Currents and Sediment Transport off",
    "A Century of Shoreline Change at",
    "Storm Surge Hazards for the Harbour of",
    "Groundwater Salinity beneath the Dunes and Marshes of",
  ],
  method:
    "Soundings were taken from the survey launch at slack water and reduced to chart datum against the nearest tide gauge. Sediment cores were sealed on deck, split in the laboratory and dated by their lead content. Older shorelines were traced from estate maps and aerial photographs.",
  topics: [
    {
      title: "Where the Sand Goes: Forty Years of Dune Migration at Skerrow Point",
      abstract:
        "The dunes at Skerrow Point have moved three hundred metres inland within living memory. We trace their path from aerial photographs and buried fence lines, and show that winter gales, not rising seas, set the pace. Marram grass slowed the advance only where rabbits were kept out.",
      keywords: "dunes, erosion, wind, aerial photography",
      finding: "The roof of a buried lifeboat house reappeared on the seaward side in the final winter.",
    },
    {
      title: "Salt Marshes as Flood Defences",
      abstract:
        "A belt of salt marsh eighty metres wide halved the height of storm waves at six sites on the estuary. We compare the cost of restoring marsh with that of raising sea walls, and find that the marsh repays its cost within twelve years.",
      keywords: "salt marsh, flooding, storms, restoration",
      finding: "Samphire colonised the breached pasture in a single summer, well ahead of the cordgrass.",
    },
    {
      title: "The Drowned Forest of Inverlay Bay",
      abstract:
        "A storm uncovered two hundred oak and alder stumps below the low-water mark. Tree rings show that the forest died within one generation, when the sea broke through a shingle ridge. The site gives the best record of ancient sea level on this coast.",
      keywords: "sea level, tree rings, peat, archaeology",
      finding: "Hoofprints of aurochs and red deer survive in the clay between the roots.",
    },
    {
      title: "Listening for Harbour Porpoises in a Busy Shipping Channel",
      abstract:
        "Moored hydrophones recorded porpoise clicks and engine noise through two full years. The animals fell silent for twenty minutes after each fast ferry but ignored slower vessels. A speed limit of ten knots would return a third of their feeding time.",
      keywords: "porpoises, underwater noise, shipping, acoustics",
      finding: "One hydrophone was carried off by a trawler and went on recording in the fish market.",
    },
    {
      title: "Microplastics in Estuary Mud, from Source to Sea",
      abstract:
        "We counted plastic fibres and fragments in mud from ninety stations between the weir and the bar. Most came from storm drains rather than from the open sea. Settling ponds at four outfalls would catch more than half of the load.",
      keywords: "microplastics, pollution, sediment, estuaries",
      finding: "Lugworms had carried fibres down to layers laid before nylon was invented.",
    },
    {
      title: "Can Kelp Return? Replanting an Underwater Forest",
      abstract:
        "Kelp seeded on gravel and scattered from small boats took hold at five of eight barren reefs. Survival depended on water temperature in the first summer and on the number of sea urchins. Young cod were back within two years.",
      keywords: "kelp, restoration, reefs, climate",
      finding: "Divers found an octopus sheltering in the marker pot of the northernmost plot.",
    },
  ],
};
