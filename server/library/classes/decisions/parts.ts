import type { Class, Document, Prisma } from "../../../generated/prisma/client.ts";

// What people decide about classes and their documents. Each part is decided, and undone, on its own.

export interface ClassParts {
  name: { name: string; named: boolean };
  /** The id of the version of its template that is live, or would be if the template were on. */
  version: string | null;
  off: boolean;
  titlePage: number | null;
  mergedIntoId: string | null;
  borrowedIds: string[];
}

export interface DocumentParts {
  classId: string | null;
  pinned: boolean;
  /** Null while Recto finds the title page. */
  chosenPage: number | null;
}

export const chosenVersionOf = (found: Class): string | null => found.templateId ?? found.restingTemplateId;

export function partsOfClass(found: Class): ClassParts {
  const { name, named, templateOff, titlePage, mergedIntoId, borrowedIds } = found;
  return {
    name: { name, named },
    version: chosenVersionOf(found),
    off: templateOff,
    titlePage,
    mergedIntoId,
    borrowedIds,
  };
}

export function columnsOfClass({ name, version, off, ...others }: ClassParts): Prisma.ClassUpdateInput {
  return { ...others, ...name, ...columnsOfVersion(version, off), templateOff: off };
}

export function columnsOfVersion(id: string | null, isOff: boolean): Pick<Class, "templateId" | "restingTemplateId"> {
  return isOff ? { templateId: null, restingTemplateId: id } : { templateId: id, restingTemplateId: null };
}

export const PLACED = {
  id: true,
  classId: true,
  pinned: true,
  titlePage: true,
  titlePageChosen: true,
  turns: true,
} as const;
export type PlacedDocument = Pick<Document, keyof typeof PLACED>;

export function partsOfDocument({ classId, pinned, titlePage, titlePageChosen }: PlacedDocument): DocumentParts {
  return { classId, pinned, chosenPage: titlePageChosen ? titlePage : null };
}

/** A page that is no longer chosen stays the title page until the document has been read again. */
export function columnsOfDocument({
  chosenPage,
  ...others
}: Partial<DocumentParts>): Prisma.DocumentUncheckedUpdateManyInput {
  if (chosenPage === undefined) return others;
  return { ...others, titlePageChosen: chosenPage !== null, titlePage: chosenPage ?? undefined };
}
