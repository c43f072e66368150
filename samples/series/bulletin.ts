import { drawBulletinCover } from "../covers/bulletin.ts";
import type { Series } from "../model.ts";

export const bulletin: Series = {
  publisher: "Westmarch Department of Agriculture",
  accent: "#2f4f2a",
  mostAuthors: 3,
  identifier: (_year, serial) => `WDA-${serial}`,
  drawCover: drawBulletinCover,
  subjects: [
    "Winter Barley Trials at",
    "Controlling Pear Scab in the Old Orchards of",
    "Drainage and Liming of Heavy Clay Pastures around",
    "Clover Leys for the Hill Farms of",
  ],
  method:
    "Plots were laid out in randomised blocks on working farms and managed by the growers themselves. Yields were weighed in the field and corrected for moisture. The trial ran for four seasons, which included one drought and one exceptionally wet harvest.",
  topics: [
    {
      title: "Wild Bees Set More Apples than Hired Hives",
      abstract:
        "Orchards with rough margins and nesting banks set a fifth more fruit than those that relied on rented honeybees. Mason bees flew in weather that kept the hives indoors. This bulletin explains how to house them at little cost.",
      keywords: "bees, pollination, apples, orchards",
      finding: "Bundles of hollow reed were occupied sooner than drilled blocks.",
    },
    {
      title: "Old Wheats for Dry Summers",
      abstract:
        "Thirty landrace wheats from the seed bank were grown beside modern varieties. They yielded less in good years but lost far less in drought, thanks to deeper roots. Sown as a mixture they gave the steadiest return of all.",
      keywords: "wheat, drought, climate, seed banks",
      finding: "Bakers in a blind tasting chose the loaf made from the tallest red wheat.",
    },
    {
      title: "Ducks as Slug Control in Market Gardens",
      abstract:
        "Runner ducks let into vegetable beds for an hour each morning reduced slug damage as much as pellets did. Lettuces needed netting, but other crops were left alone. Egg sales covered the cost of feed.",
      keywords: "ducks, slugs, pest control, vegetables",
      finding: "The flock learned to follow a wheelbarrow and needed no herding.",
    },
    {
      title: "What Earthworms Say about Your Soil",
      abstract:
        "A spade and ten minutes of counting predict soil health nearly as well as a laboratory test. We relate worm numbers on two hundred fields to drainage, tillage and yield. A pictorial key to the common species is included.",
      keywords: "earthworms, soil, tillage",
      finding: "Mustard water brought the deep burrowers to the surface within minutes.",
    },
    {
      title: "Protecting Blossom from Late Frost",
      abstract:
        "Earlier springs have exposed fruit blossom to more frosty nights. We compare sprinklers, wind machines and candles in cherry and apricot orchards. Opening a gap in the lowest hedge, to let cold air drain, was the cheapest remedy.",
      keywords: "frost, orchards, cherries, climate",
      finding: "Thermometers at knee height read three degrees colder than the forecast.",
    },
    {
      title: "Laying a Hedge That Lasts a Lifetime",
      abstract:
        "A well-laid hedge turns stock, shelters lambs and outlives three wire fences. We costed four regional styles over twenty years and counted the birds nesting in each. Hawthorn with one part in five of hazel did best.",
      keywords: "hedges, livestock, birds, restoration",
      finding: "Dormice crossed the farm for the first time once the last gap was closed.",
    },
  ],
};
