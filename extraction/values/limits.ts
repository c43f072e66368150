// What a record can hold, whoever gives it.

/** In characters. */
export const LONGEST_VALUE = 20_000;
export const LONGEST_QUALIFIER = 500;
/** In one field. */
export const MOST_VALUES = 5000;
/** Of one name. */
export const MOST_AFFILIATIONS = 20;
