/** The wording of doubts about listings, harvests and collections. Codes are stored, so none is ever renamed or removed. */
export const LIBRARY_DOUBTS = {
  "listing-lacks-field": "It has no {field}.",
  "listing-loose-field": "The {field} matches only loosely.",
  "listing-loose-value": "It matches only loosely.",
  "listing-name-parting": 'The page does not show which part of "{text}" is the family name.',
  "listing-only-coauthors": "It names only those with whom it was written, so an author is missing.",
  "listing-bare-entry": "It has no author, date, number or document of its own, so it may be no entry, or all title.",
  "listing-unlike": "It is unlike the records that its ontology describes.",
  "listing-taken-for": 'It was taken for an earlier record that read "{text}".',
  "listing-gone": "It is no longer on its listing.",
  "harvest-untitled": "It has no title.",
  "titled-by-name": "Nothing of it could be read, so its title is only the name of its file or folder.",
  "catalogue-markup": "Its title has tags, which may be a fault of the export.",
  "catalogue-private": "Its old repository did not show it to the public.",
  "catalogue-withdrawn": "Its old repository had withdrawn it.",
  "collection-requires": "It has no {field}, which its collection requires.",
  "library-requires": "It has no {field}, which the library requires.",
};
