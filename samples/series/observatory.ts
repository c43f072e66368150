import { drawObservatoryCover } from "../covers/observatory.ts";
import type { Series } from "../model.ts";

export const observatory: Series = {
  publisher: "Mount Selwyn Observatory",
  accent: "#2b3a78",
  mostAuthors: 3,
  identifier: (year, serial) => `MSO-${year.slice(2)}-${serial}`,
  drawCover: drawObservatoryCover,
  subjects: [
    "Variable Stars Observed from",
    "Night Sky Brightness above the Plateau of",
    "A Radio Survey of the Southern Sky from the Array at",
    "The Meteorite Fall at",
  ],
  method:
    "Observations were made with the two-metre reflector on every clear night of the season. Each frame was corrected for bias and flat field, and calibrated against standard stars at similar altitude. Nights with thin cloud or a bright moon were kept but given less weight.",
  topics: [
    {
      title: "A Planet with Two Sunsets",
      abstract:
        "We report a planet the size of Neptune that circles a close pair of orange stars every 212 days. Its transits come early or late by as much as four days, which lets us weigh all three bodies. The orbit lies just inside the zone where water could be liquid.",
      keywords: "exoplanets, binary stars, transits, photometry",
      finding: "The first transit was dismissed in the night log as a moth on the corrector plate.",
    },
    {
      title: "The Vanishing Night: Light Pollution over Three Decades",
      abstract:
        "The sky above the summit has brightened by four per cent a year since regular measurement began. White street lamps account for most of the recent rise. Shielded amber lighting in two valley towns reversed the trend in their direction.",
      keywords: "light pollution, sky brightness, lighting",
      finding: "During a regional power cut the zodiacal light was seen from the car park.",
    },
    {
      title: "Weighing a Comet by Its Tail",
      abstract:
        "Jets of gas push a comet slightly off its predicted path. By measuring both the push and the water lost to the tail, we find the mass of the nucleus without a spacecraft. It is half as dense as ice, and must be largely empty space.",
      keywords: "comets, orbits, spectroscopy, ice",
      finding: "A fragment broke away near perihelion and faded within nine days.",
    },
    {
      title: "Forgotten Novae on a Century of Glass Plates",
      abstract:
        "We scanned eleven thousand photographic plates from the observatory’s cellar and searched them for stars that appear only once. Fourteen are novae that nobody noticed at the time. Two have since erupted again.",
      keywords: "novae, archives, photographic plates, digitisation",
      finding: "The envelopes were dated from the handwriting of the night assistants.",
    },
    {
      title: "A Pulsar That Skips a Beat",
      abstract:
        "A nearby pulsar falls silent for exactly one rotation in every few thousand. Six years of radio timing show that the gaps cluster before sudden changes in its spin. We suggest that they are tremors in the crust of the neutron star.",
      keywords: "pulsars, radio astronomy, timing, neutron stars",
      finding: "A rival signal at lunchtime was traced to the induction hob in the visitors’ lodge.",
    },
    {
      title: "Dust Storms on Mars Seen through Small Telescopes",
      abstract:
        "Amateurs in nineteen countries photographed Mars every hour through one opposition. Together their images follow a dust storm from its birth in a single basin until it veiled the planet. The front advanced fastest in the late afternoon.",
      keywords: "Mars, storms, citizen science, imaging",
      finding: "The sharpest picture of the campaign came from a balcony above a bakery.",
    },
  ],
};
