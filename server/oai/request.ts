import { stampOf } from "../formats/phrases.ts";
import { OaiError } from "./errors.ts";

const LIST = { required: ["metadataPrefix"], optional: ["from", "until", "set"], resumes: true };

const VERBS = {
  Identify: { required: [], optional: [], resumes: false },
  ListMetadataFormats: { required: [], optional: ["identifier"], resumes: false },
  ListSets: { required: [], optional: [], resumes: true },
  GetRecord: { required: ["identifier", "metadataPrefix"], optional: [], resumes: false },
  ListIdentifiers: LIST,
  ListRecords: LIST,
} satisfies Record<string, { required: string[]; optional: string[]; resumes: boolean }>;

export type Verb = keyof typeof VERBS;

export type OaiRequest = { verb: Verb } & Partial<
  Record<"identifier" | "metadataPrefix" | "from" | "until" | "set" | "resumptionToken", string>
>;

const UNRESERVED = String.raw`[A-Za-z0-9\-_.!~*'()]+`;

/** Arguments are echoed in the answer, so each must have the form that the schema gives it. */
const FORMS: Record<string, RegExp> = {
  metadataPrefix: new RegExp(`^${UNRESERVED}$`),
  set: new RegExp(`^${UNRESERVED}(?::${UNRESERVED})*$`),
  identifier: /^[A-Za-z][A-Za-z0-9+.-]*:(?!\/\/[^/]*:)(?:[\w\-.!~*'();/?:@&=+$,]|%[0-9A-Fa-f]{2})+$/,
  resumptionToken: /./s,
};

const bad = (message: string): OaiError => new OaiError("badArgument", message);

export function parseRequest(parameters: URLSearchParams): OaiRequest {
  const [verb = "", ...more] = parameters.getAll("verb");
  if (more.length > 0 || !Object.hasOwn(VERBS, verb))
    throw new OaiError("badVerb", `Give one verb: ${Object.keys(VERBS).join(", ")}.`);
  const { required, optional, resumes } = VERBS[verb as Verb];
  const isResumed = resumes && parameters.has("resumptionToken");
  const allowed: string[] = isResumed ? ["verb", "resumptionToken"] : ["verb", ...required, ...optional];
  for (const [name, value] of parameters) {
    if (!allowed.includes(name))
      throw bad(`${verb} takes no argument "${name}"${isResumed ? " beside a resumptionToken" : ""}.`);
    if (parameters.getAll(name).length > 1) throw bad(`The argument ${name} is given more than once.`);
    if (FORMS[name]?.test(value) === false) throw bad(`The value of ${name} is malformed.`);
  }
  const missing = isResumed ? undefined : required.find((name) => !parameters.has(name));
  if (missing) throw bad(`${verb} needs the argument ${missing}.`);
  const request = Object.fromEntries(parameters) as OaiRequest;
  boundsOf(request);
  return request;
}

/** Both bounds are inclusive, so a day's `until` reaches to its last second. */
export function boundsOf({ from, until }: OaiRequest): { from?: Date; until?: Date } {
  const bounds = { from: timeOf(from, "T00:00:00Z"), until: timeOf(until, "T23:59:59Z") };
  if (from && until && from.length !== until.length) throw bad("from and until must both be days, or both be seconds.");
  if (bounds.from && bounds.until && bounds.from > bounds.until) throw bad("from is later than until.");
  return bounds;
}

function timeOf(text: string | undefined, timeOfDay: string): Date | undefined {
  if (text === undefined) return undefined;
  const whole = text.length === 10 ? text + timeOfDay : text;
  const date = new Date(whole);
  if (/^(?!0000)\d{4}-/.test(whole) && !Number.isNaN(date.getTime()) && stampOf(date) === whole) return date;
  throw bad("A date is written as 1996-03-14 or 1996-03-14T09:30:00Z.");
}
