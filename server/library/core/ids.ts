import { monotonicFactory } from "ulid";

/** Rows that are made in one millisecond keep their order. */
export const ulid = monotonicFactory();

export const idsOf = (rows: readonly { id: string }[]): string[] => rows.map(({ id }) => id);
