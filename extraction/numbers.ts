export function round(value: number, digits = 1): number {
  const scale = 10 ** digits;
  // Adding zero turns -0 into 0, which is what it becomes in JSON.
  return Math.round(value * scale) / scale + 0;
}

/** 0 at or before `from`, 1 at or past `to`, and in proportion between. `to` may be the smaller. */
export function ramp(value: number, from: number, to: number): number {
  return Math.min(1, Math.max(0, (value - from) / (to - from)));
}

/** The middle value, or the lower of the middle two. Zero when there are none. */
export function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[(values.length - 1) >> 1] ?? 0;
}
