export type Access =
  | { right: "open" | "restricted" | "metadata only" }
  | { right: "embargoed"; since: string; until: string };

interface AccessRight {
  /** COAR's label and address. */
  label: string;
  uri: string;
  /** The older term, which harvesters of Dublin Core look for. */
  euRepo: string;
}

function right(label: string, coar: string, euRepo: string): AccessRight {
  return { label, uri: `http://purl.org/coar/access_right/c_${coar}`, euRepo: `info:eu-repo/semantics/${euRepo}` };
}

export const ACCESS_RIGHTS: Record<Access["right"], AccessRight> = {
  open: right("open access", "abf2", "openAccess"),
  embargoed: right("embargoed access", "f1cf", "embargoedAccess"),
  restricted: right("restricted access", "16ec", "restrictedAccess"),
  "metadata only": right("metadata only access", "14cb", "closedAccess"),
};

export const EMBARGO_END = "info:eu-repo/date/embargoEnd/";

const EU_REPO_TERM = String.raw`info:eu-repo/(?:semantics/\w+Access$|date/)`;
const PURL_TERM = String.raw`https?://purl\.org/(?:coar/access_right|eprint/accessRights)/`;
const ACCESS_TERM = new RegExp(`^(?:${EU_REPO_TERM}|${PURL_TERM})`, "i");

/** Whether a text is a code for who may have a repository's own copy. That says nothing of the rights in the work. */
export const isAccessTerm = (text: string): boolean => ACCESS_TERM.test(text);
