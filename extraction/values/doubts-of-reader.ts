/** The wording of doubts about what was read from a document. Codes are stored, so none is ever renamed or removed. */
export const READER_DOUBTS = {
  restricted: 'It is marked "{text}".',
  "not-found": "No {field} could be found.",
  rival: 'It could also be "{text}".',
};
