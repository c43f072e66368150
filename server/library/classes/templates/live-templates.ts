import { parseTemplate } from "../../../../extraction/templates/language/parse.ts";
import { printTemplate } from "../../../../extraction/templates/language/print.ts";
import type { Document, Template } from "../../../generated/prisma/client.ts";
import type { Library } from "../../core/library.ts";

type Classified = Pick<Document, "classId" | "nearClassIds">;

/** What a document is read with. */
export interface Templates {
  /** The live one of its class. */
  templateId: string | undefined;
  template: string | undefined;
  nearTemplates: string[];
}

/** An older release guessed constants, and wrote them into what it learned. They are the class's own now. */
export function asUsed({ xml, learned }: Pick<Template, "xml" | "learned">): string {
  if (!learned || !xml.includes("<constant>")) return xml;
  const template = parseTemplate(xml);
  return printTemplate({ ...template, rules: template.rules.filter(({ constant }) => constant === undefined) });
}

/** Looks up the live templates of some documents' classes at once, and gives the way to each document's own. */
export async function templatesOf(
  library: Library,
  documents: Classified[],
): Promise<(document: Classified) => Templates> {
  const classIds = documents.flatMap(({ classId, nearClassIds }) => [classId ?? "", ...nearClassIds]);
  const rows = await library.db.$queryRaw<{ classId: string; id: string; xml: string; learned: boolean }[]>`
    SELECT "Class".id AS "classId", "Template".id, xml, learned FROM "Class" JOIN "Template" ON "Template".id = "templateId"
    WHERE "Class".id = ANY(${classIds})`;
  const live = new Map(rows.map((row) => [row.classId, { id: row.id, xml: asUsed(row) }]));
  return ({ classId, nearClassIds }) => ({
    templateId: live.get(classId ?? "")?.id,
    template: live.get(classId ?? "")?.xml,
    nearTemplates: nearClassIds.flatMap((id) => (id !== classId && live.get(id)?.xml) || []),
  });
}
