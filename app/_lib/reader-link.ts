export interface ReaderPlace {
  recordId: string;
  /** Without one, the record's main file. */
  documentId?: string | null | undefined;
  /** Without one, the first page that has a term, or else the first. */
  page?: number | null | undefined;
  /** Words, and phrases whole, to be marked. */
  terms?: readonly string[] | undefined;
}

/** The address at which the reader opens a record's file. */
export function readerLink({ recordId, documentId, page, terms = [] }: ReaderPlace): string {
  const parameters = new URLSearchParams();
  if (documentId) parameters.set("file", documentId);
  if (page) parameters.set("page", String(page));
  for (const term of terms) parameters.append("mark", term);
  const query = parameters.toString();
  return `/records/${recordId}/read${query && `?${query}`}`;
}
