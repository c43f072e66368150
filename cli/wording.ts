export const counted = (count: number, one: string, many = `${one}s`): string => `${count} ${count === 1 ? one : many}`;

/** Text from other people's files must not move the cursor or colour a terminal. */
export const printable = (text: string): string => text.replace(/\p{Cc}/gu, " ");
