import { uniq } from "es-toolkit";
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
  { db }: Library,
  documents: Classified[],
): Promise<(document: Classified) => Templates> {
  const classIds = documents.flatMap(({ classId, nearClassIds }) => [classId ?? "", ...nearClassIds]);
  const classes = await db.class.findMany({ where: { id: { in: uniq(classIds) } }, select: { templateId: true } });
  const ids = classes.flatMap(({ templateId }) => templateId ?? []);
  const templates = ids.length > 0 ? await db.template.findMany({ where: { id: { in: ids } } }) : [];
  const live = new Map(templates.map((template) => [template.classId, { id: template.id, xml: asUsed(template) }]));
  return ({ classId, nearClassIds }) => ({
    templateId: live.get(classId ?? "")?.id,
    template: live.get(classId ?? "")?.xml,
    nearTemplates: nearClassIds.flatMap((id) => (id !== classId && live.get(id)?.xml) || []),
  });
}
