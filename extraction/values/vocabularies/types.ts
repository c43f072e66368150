import type { HostScheme } from "../qualifiers.ts";
import { fold } from "../text.ts";

/** The kinds of work that are described alike, and that formats with fewer types than COAR tell apart. */
export type Family = "report" | "thesis" | "article" | "paper" | "preprint" | "book" | "chapter" | "other";

/** A resource type of the Confederation of Open Access Repositories. */
export interface WorkType {
  /** COAR's English label, which is also what a record stores. */
  code: string;
  uri: string;
  family: Family;
}

/** Those of COAR's list that OpenAIRE 4.0 takes, the commonest first. */
const CODES: Record<Family, Record<string, string>> = {
  report: {
    report: "93fc",
    "technical report": "18gh",
    "research report": "18ws",
    "working paper": "8042",
    memorandum: "18wz",
    "internal report": "18ww",
    "policy report": "186u",
    "project deliverable": "18op",
    "report to funding agency": "18hj",
    "report part": "ba1f",
    "other type of report": "18wq",
    "technical documentation": "71bd",
    "research proposal": "baaf",
  },
  thesis: { thesis: "46ec", "doctoral thesis": "db06", "master thesis": "bdcc", "bachelor thesis": "7a1f" },
  article: {
    "journal article": "6501",
    "research article": "2df8fbb1",
    "review article": "dcae04bc",
    "data paper": "beb9",
    editorial: "b239",
    "letter to the editor": "545b",
    "book review": "ba08",
    "contribution to journal": "3e5a",
  },
  paper: {
    "conference paper": "5794",
    "conference poster": "6670",
    "conference object": "c94f",
    "conference paper not in proceedings": "18cp",
    "conference poster not in proceedings": "18co",
  },
  preprint: { preprint: "816b" },
  book: { book: "2f33", "conference proceedings": "f744" },
  chapter: { "book part": "3248" },
  other: {
    dataset: "ddb1",
    software: "5ce6",
    lecture: "8544",
    patent: "15cd",
    letter: "0857",
    review: "efa0",
    bibliography: "86bc",
    annotation: "1162",
    journal: "0640",
    periodical: "2659",
    map: "12cd",
    "cartographic material": "12cc",
    image: "c513",
    "still image": "ecc8",
    "moving image": "8a7e",
    video: "12ce",
    sound: "18cc",
    "musical composition": "18cd",
    "musical notation": "18cw",
    website: "7ad9",
    "interactive resource": "e9a0",
    workflow: "393c",
    text: "18cf",
    other: "1843",
  },
};

export const WORK_TYPES: WorkType[] = Object.entries(CODES).flatMap(([family, codes]) =>
  Object.entries(codes).map(([code, id]) => ({
    code,
    uri: `http://purl.org/coar/resource_type/c_${id}`,
    family: family as Family,
  })),
);

/** What people and other catalogues call them. A bare "article" is not here: it does not say where the paper appeared. */
const OTHER_NAMES: Record<string, string[]> = {
  thesis: ["dissertation", "electronic thesis or dissertation", "info:eu-repo/semantics/studentThesis"],
  "doctoral thesis": ["PhD thesis", "doctoral dissertation", "PhD dissertation"],
  "master thesis": ["master's thesis", "MSc thesis", "MA thesis"],
  "bachelor thesis": ["bachelor's thesis", "BSc thesis", "BA thesis"],
  "journal article": ["info:eu-repo/semantics/article"],
  "technical report": ["techreport", "tech report"],
  "working paper": ["discussion paper"],
  memorandum: ["memo"],
  "conference paper": ["inproceedings", "proceedings paper"],
  "conference object": [
    "conference or workshop item",
    "info:eu-repo/semantics/conferenceItem",
    "info:eu-repo/semantics/conferenceContribution",
  ],
  "book part": ["book chapter", "chapter", "book section", "incollection"],
  "contribution to journal": ["info:eu-repo/semantics/contributionToPeriodical"],
};

const BY_NAME = new Map(
  WORK_TYPES.flatMap((type) =>
    [type.code, `info:eu-repo/semantics/${type.code}`, type.uri, type.uri.replace("http", "https")]
      .concat(OTHER_NAMES[type.code] ?? [])
      .map((name) => [fold(name), type] as const),
  ),
);

/** The type that a label, a COAR address or an `info:eu-repo` term stands for. */
export const workTypeOf = (text: string): WorkType | undefined => BY_NAME.get(fold(text));

/** What a work is taken to be, by what it appeared in. */
export const TYPE_IN_HOST: Record<HostScheme, string> = {
  journal: "journal article",
  meeting: "conference paper",
  book: "book part",
};
