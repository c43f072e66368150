import { range } from "es-toolkit";
import type { NonEmpty } from "../../../common/non-empty.ts";
import { inTurn } from "../turns.ts";

// Every person, body and work here is made up.

export interface IndexedWork {
  title: string;
  /** Given name and family name. */
  people: NonEmpty<[given: string, family: string]>;
  advisor: string;
  year: number;
  month: number;
  day: number;
  serial: number;
  abstract: string;
}

const GIVEN =
  `Ada, Kenneth D., Priya, José, Wei, Ingrid, Tom, Marta, Olusegun, Mary Ann, Jean-Luc, Hiroshi, Grace, Mark, Fatima,
  Anneke, Dmitri, Siobhán, Rajesh K., Lena, Xiaoling, Paul, Nomvula`.split(/,\s+/);
const FAMILY =
  `Quill, Birnbaum, Raman, Álvarez, Zhou, Halvorsen, Okafor, Kowalska, van der Meer, O'Donnell, Marsh, Tanabe,
  Hill, Lindqvist, Haddad, Petrov, McAllister, Dlamini, Ferreira`.split(/,\s+/);

export const TITLES = {
  en: [
    "Tides of the Northern Harbours",
    "A note on the convergence of damped iterations",
    "Does Rent Control Work? Evidence from Forty Towns",
    "Sparse Grids",
    "Wages, Prices, and Migration in Coastal Regions, 1950-1990",
    "The 2008 Floods: A Review of What Was Learned",
    "Scheduling jobs on 64 processors with bounded delay",
    "Measuring Trust",
    "Soil Carbon in U.S. Grasslands",
    "QUILT: A Language for Describing Looms",
    "School closures during COVID-19 and the labour of parents",
    "On Bessel Functions of Large Order",
    "Guidelines for the Inspection of Timber Bridges",
    "Learning to rank without labels",
  ],
  de: [
    "Gezeiten in den Häfen des Nordens",
    "Zur Konvergenz gedämpfter Iterationen",
    "Wirkt die Mietbremse? Befunde aus vierzig Städten",
    "Dünne Gitter",
    "Löhne, Preise und Wanderung an der Küste",
    "Entwurf einer Sprache für Webstühle",
    "Kohlenstoff im Boden: Eine Bestandsaufnahme",
    "Prüfung von Holzbrücken mit Ultraschall",
  ],
  fr: [
    "Les marées des ports du Nord",
    "Sur la convergence des itérations amorties",
    "Salaires, prix et migrations sur le littoral",
    "Un langage pour décrire les métiers à tisser",
    "Le carbone des sols : un état des lieux",
    "Contribution à l'étude des ponts en bois",
    "Apprendre à classer sans étiquettes",
  ],
  es: [
    "Las mareas de los puertos del norte",
    "Sobre la convergencia de iteraciones amortiguadas",
    "Salarios, precios y migración en la costa",
    "¿Funciona el control de alquileres?",
    "El carbono del suelo: un balance",
    "Inspección de puentes de madera",
    "Confianza y crédito rural",
  ],
};

/** A work for each title. `variant` shifts the people, so that no two pages have the same. */
export function worksIn(language: keyof typeof TITLES, variant: number, mostPeople = 3): IndexedWork[] {
  const person = (at: number): [string, string] => [
    inTurn(GIVEN, 5 * at + variant),
    inTurn(FAMILY, 7 * at + 3 * variant),
  ];
  return TITLES[language].map((_, at, titles) => ({
    title: inTurn(titles, at + variant),
    people: [person(3 * at), ...range((at + variant) % mostPeople).map((place) => person(3 * at + place + 1))],
    advisor: person(50 + (at % 3)).join(" "),
    year: 2021 - Math.floor(at / 4),
    month: 12 - ((3 * at) % 12),
    day: 3 + ((11 * at) % 25),
    serial: 140 - at,
    abstract: `We study the question with records kept since ${1960 + at}. The method of Quill and Marsh is shown to fail in ${at + 2} cases, and a simpler one is proposed. Results are given for three regions, with a discussion of what remains open.`,
  }));
}
