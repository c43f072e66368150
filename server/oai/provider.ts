import { stampOf } from "../formats/phrases.ts";
import { type Element, documentOf, element, schemaOf } from "../formats/xml/xml.ts";
import type { Library } from "../library/core/library.ts";
import { fixOaiName, identityOf } from "../library/exchange/identity.ts";
import { settledTime } from "../library/records/store/publication.ts";
import { OaiError } from "./errors.ts";
import { type OaiRequest, parseRequest } from "./request.ts";
import { VERBS } from "./verbs.ts";

const PAGE_SIZE = 500;

/** The whole answer to a request. Errors of the protocol are answers too. */
export async function answerOai(
  library: Library,
  parameters: URLSearchParams,
  origin: string,
  pageSize = PAGE_SIZE,
): Promise<string> {
  // Taken first: whatever this answer does not show is stamped no earlier.
  const responseDate = await settledTime(library);
  let request: OaiRequest | undefined;
  let body: Element;
  try {
    request = parseRequest(parameters);
    const known = await identityOf(library);
    const identity = { ...known, oaiName: known.oaiName ?? (await fixOaiName(library.db)) };
    body = element(request.verb, {}, await VERBS[request.verb]({ library, identity, origin, pageSize }, request));
  } catch (error) {
    if (!(error instanceof OaiError)) throw error;
    body = element("error", { code: error.code }, error.message);
  }
  const root = schemaOf("http://www.openarchives.org/OAI/2.0/", "http://www.openarchives.org/OAI/2.0/OAI-PMH.xsd");
  return documentOf(
    element(
      "OAI-PMH",
      root,
      element("responseDate", {}, stampOf(responseDate)),
      element("request", { ...request }, `${origin}/oai`),
      body,
    ),
  );
}
