// Whatever is stored carries the version that made it. What the first release stored has none.

/** Raise it whenever the same file would give another layout. */
export const LAYOUT_VERSION = 8;

/** Raise it whenever the same layout would give another signature. */
export const SIGNATURE_VERSION = 1;

/** Raise it whenever the same layout would give other values, as it does with new models. */
export const READER_VERSION = 5;
