const LABELS: Record<string, string> = {
  alternative: "Other title",
  creator: "Creators",
  affiliation: "Affiliations",
  contributor: "Contributors",
  identifier: "Identifiers",
  subject: "Subjects",
  source: "Published in",
  relation: "Related",
  filesPublic: "Files public",
  closedSources: "Closed sources",
  collectionId: "Collection",
  mergedIntoId: "Merged into",
  ontology: "Listing",
  PhoneNr: "Phone",
};

export const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

/** What people call a field, a facet or a state. */
export function labelOf(name: string): string {
  if (/^[A-Z]{3}$/.test(name)) return name;
  const spaced = name.replace(/(?<=[a-z])(?=[A-Z])|_/g, " ").toLowerCase();
  return LABELS[name] ?? capitalised(spaced);
}

export const numberOf = (number: number): string => number.toLocaleString("en");
export const counted = (count: number, one: string, many = `${one}s`): string =>
  `${numberOf(count)} ${count === 1 ? one : many}`;
export const percent = (share: number | null | undefined): string =>
  typeof share === "number" ? `${Math.round(100 * share)}%` : "–";

/** A record's date, no more exact than it is known. */
export function dateOf(iso: string): string {
  const date = new Date(iso);
  if (iso.length <= 4 || Number.isNaN(date.getTime())) return iso;
  return date.toLocaleDateString("en-GB", {
    timeZone: "UTC",
    year: "numeric",
    month: "long",
    day: iso.length > 7 ? "numeric" : undefined,
  });
}

export const timeOf = (iso: string): string =>
  new Date(iso).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });

export function bylineOf(creators: string[]): string {
  return creators.length > 5
    ? `${creators.slice(0, 4).join("; ")} and ${creators.length - 4} others`
    : creators.join("; ");
}

export const folded = (text: string): string =>
  text
    .normalize("NFKD")
    .replace(/[^\p{L}\p{N}]/gu, "")
    .toLowerCase();

export const shortened = (text: string, longest: number): string =>
  text.length > longest ? `${text.slice(0, longest)}…` : text;

/** "Thèses 2001" gives "theses-2001". */
export function slugOf(text: string): string {
  const plain = text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
  return (plain.match(/[a-z\d]+/g) ?? []).join("-");
}

export const searchLink = (parameters: Record<string, string>): string => `/search?${new URLSearchParams(parameters)}`;

/** A listing's page in the workbench. `showing` is a record or a document, and `teach` is "new" or "more". */
export function listingLink(id: string, parameters: { showing?: string; teach?: "new" | "more" } = {}): string {
  return `/work/listings/${id}?${new URLSearchParams(parameters)}`.replace(/\?$/, "");
}

/** The page of a person or a body. Their ORCID iD or ROR id tells them from namesakes. */
export const agentLink = (name: string, id?: string | null): string =>
  `/by?${new URLSearchParams({ name, ...(id && { id }) })}`;
