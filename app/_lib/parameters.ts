/** The query of an address, from its "?" on, with some parameters set. Those that are given nothing are dropped. */
export function queryWith(
  parameters: URLSearchParams | string,
  changes: Record<string, string | null | undefined>,
): string {
  const next = new URLSearchParams(parameters);
  for (const [name, value] of Object.entries(changes)) {
    if (value) next.set(name, value);
    else next.delete(name);
  }
  return `?${next}`;
}

/** The page that an address asks for, which may be past the last. */
export function pageAskedIn(parameters: URLSearchParams, otherwise = 1): number {
  return Math.max(1, parseInt(parameters.get("page") ?? "") || otherwise);
}
