const RECORD_ADDRESS = /^https?:\/\/\S+\/records\/([\dA-HJKMNP-TV-Z]{26})$/;

/** The key of a record that Recto itself exported, from the address of its page. */
export function keyOfOwnRecord(address: string | undefined): string | undefined {
  const id = RECORD_ADDRESS.exec(address?.trim() ?? "")?.[1];
  return id && `recto:${id}`;
}
