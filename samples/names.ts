import type { Random } from "./random.ts";

const GIVEN = `Amélie Anders Beatriz Chidi Dagný Émile Farida Gonçalo Hana Inés Jürgen Keiko Leila Mateo Niamh Oskar
  Priya Rafael Søren Tomás Ursula Wei Yusuf Zoë`.split(/\s+/);
const FAMILY = `Åkerlund Ashworth Beaupré Castellón Dunmore Eriksdóttir Fairweather Guimarães Hollósi Iwasaki Jørgensby
  Kestrel Lindqvist Marchetti Nwosu Okonjo Peñalosa Quennell Rautenberg Sørlie Thévenet Underhill Vasanthan
  Würzner`.split(/\s+/);

const PLACE_STARTS = "Al Bran Cald Dun Esk Fen Gar Hol Ister Kel Lang Mor Nor Os Pen Ros Stan Tor Ul Wen".split(" ");
const PLACE_MIDDLES = "a en i o er ing el an is ow".split(" ");
const PLACE_ENDS = "by combe dale fleet ford garth haven mere stead wick".split(" ");

/** Different people, as "Family, Given". */
export function madeUpCreators(count: number, random: Random): string[] {
  const families = new Set<string>();
  while (families.size < count) families.add(random.pick(FAMILY));
  return [...families].map((family) => `${family}, ${random.pick(GIVEN)}`);
}

/** The number written in syllables, so that no two numbers share a place. */
export function madeUpPlace(number: number): string {
  let middle = "";
  const pairs = PLACE_STARTS.length * PLACE_ENDS.length;
  for (let rest = Math.floor(number / pairs); rest > 0; rest = Math.floor(rest / PLACE_MIDDLES.length)) {
    middle += PLACE_MIDDLES[rest % PLACE_MIDDLES.length];
  }
  const end = (number + Math.floor(number / PLACE_STARTS.length)) % PLACE_ENDS.length;
  return `${PLACE_STARTS[number % PLACE_STARTS.length]}${middle}${PLACE_ENDS[end]}`;
}
