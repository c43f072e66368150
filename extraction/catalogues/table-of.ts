/** A table from a format's names to what they mean, written as the names for each meaning. */
export function tableOf<Meaning extends string>(
  names: Partial<Record<Meaning, string>>,
  between = " ",
): Map<string, Meaning> {
  return new Map(
    Object.entries(names).flatMap(([meaning, list]) =>
      (list as string).split(between).map((name) => [name, meaning as Meaning] as const),
    ),
  );
}
