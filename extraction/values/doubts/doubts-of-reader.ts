/** The wording of doubts about what was read from a document. Codes are stored, so none is ever renamed or removed. */
export const READER_DOUBTS = {
  // A whole record
  restricted: 'It is marked "{text}".',
  "not-found": "No {field} could be found.",
  "left-empty": 'No {field} was taken. Check whether "{text}" should be.',
  "template-missed": "The class's template found no valid {field}.",
  disputed: 'The class\'s template reads the {field} as "{text}". Without it, Recto reads "{other}".',
  "unread-page": "Page {page} could not be read: {text}",

  // Any value
  rival: 'It could also be "{text}".',
  "later-page": "It is on page {page}, not the title page.",
  "misread-word": 'It was read by OCR. Compare "{text}" with the page.',
  "two-readings": 'Two readings of the scan differ: "{text}".',
  "from-properties": "It comes from the file's properties, which are often wrong.",
  "from-running-head": "It comes from a running head.",
  "unlike-its-field": "It does not look like the {field} that its template expects.",
  "in-running-text": "It stands in running text.",
  "short-or-illegible": "It is short or hard to read.",
  "breaks-off": "It seems to break off.",
  "starts-small": "It starts with a small letter.",
  "check-the-line": 'Check that "{text}" gives the {field} of this work, and not of something that it mentions.',
  "not-printed": "The {field} is not printed on the page. Check that it holds for this work.",

  // Titles and abstracts
  "check-the-end": 'Check that it is complete, and ends with "{text}".',
  "may-start-before": "It may start on the line before.",
  "may-go-on": "It may go on in the next line.",
  "may-go-on-beside": "It may go on beside its lines.",
  "may-go-on-with": 'It may go on with "{text}".',
  "may-end-before": 'It may end before "{text}".',
  "has-translation": "Part of it may be its translation.",
  "unlike-a-title": "It does not read like a title.",
  "may-be-a-body": "It may be the name of an organisation.",
  "may-be-a-name": "It may be a person's name.",
  "names-a-kind": "It may name a series or a kind of document.",
  "may-be-contents": "It may be a list of contents.",
  "may-be-thanks": "It may be the acknowledgements.",
  "may-be-a-notice": "It may include a notice or an address.",
  "other-language": "It is not in the language of the title.",

  // Names
  "check-the-names": 'Check that each name is an author, and that "{text}" is the last.',
  "may-be-no-author": '"{text}" may not be an author.',
  "may-be-an-author-too": '"{text}" may be an author too.',
  "may-be-an-author": "It may be one of the authors.",
  "may-be-officials": "These may be supervisors or officials.",
  "names-go-on": "The list of names seems to go on.",
  "lacks-given-name": "One name is a single word.",
  "may-be-a-town": "One name is also that of a town.",
  "names-a-body": "It names a body, not a person.",

  // Dates
  "dates-a-meeting": "It may be the date of a meeting.",
  "dates-a-step": "It dates a step before publication.",
  "dates-a-citation": "It seems to date a work that is cited.",
  "dates-something-else": "It seems to date something else.",
  "ends-a-period": "It is one end of a period.",
  "day-or-month": "Nothing tells its day from its month, so only the year is kept.",
  "may-be-a-number": "It may be a number rather than a date.",

  // Numbers
  "meeting-and-year": "It may be a meeting and its year.",
  "numbers-something-else": "It seems to number something else.",
  "numbers-the-journal": "It numbers the journal or the volume, not the work.",
  "part-of-an-address": "It may be part of an address.",

  // Bodies, subjects and rights
  "only-a-part": "It may be only a part of the body that published the work.",
  "only-an-affiliation": "It may be only an author's affiliation.",
  "may-be-a-sponsor": "It may be a sponsor.",
  "only-distributes": "It may only distribute copies.",
  "earlier-degree": "It awarded an earlier degree.",
  "repeats-the-title": "It repeats the title.",
  "unlike-keywords": "Some of it does not read like keywords.",
  "names-no-holder": "It does not say who holds the rights.",
};
