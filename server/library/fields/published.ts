import type { PublishedRecord } from "../records/model/published.ts";
import { internalAmong, type OwnField, withoutFields } from "./own-fields.ts";

/** An entry without its internal fields, and with the elements of Dublin Core that carry the others. */
export function withOwnFieldsPublished(entry: PublishedRecord, own: readonly OwnField[]): PublishedRecord {
  const values = withoutFields(entry.values, internalAmong(own));
  const mapped = own.flatMap(({ name, dublinCore }) =>
    dublinCore && values[name] ? { name, element: dublinCore } : [],
  );
  return { ...entry, values, ...(mapped.length > 0 && { mapped }) };
}
