import { z } from "zod";
import { OaiError } from "./errors.ts";

const MOMENT = z.iso.datetime().refine((text) => text > "0001");
const TOKEN = z.strictObject({
  metadataPrefix: z.string(),
  set: z
    .string()
    .regex(/^[\w-]+$/)
    .optional(),
  until: MOMENT.optional(),
  /** The key of the last record sent. */
  datestamp: MOMENT,
  recordId: z.string().regex(/^\w{1,40}$/),
  cursor: z.int().min(0),
  size: z.int().min(1),
});

/** All that the next page needs, so that no state is kept and a token outlives any restart. */
export type ResumptionToken = z.infer<typeof TOKEN>;

export const printToken = (token: ResumptionToken): string => Buffer.from(JSON.stringify(token)).toString("base64url");

export const badToken = (): OaiError =>
  new OaiError("badResumptionToken", "This is not a resumptionToken of this repository.");

export function parseToken(text: string): ResumptionToken {
  try {
    return TOKEN.parse(JSON.parse(Buffer.from(text, "base64url").toString()));
  } catch {
    throw badToken();
  }
}
