/** FNV-1a, as a signed 32-bit number that fits a database's integer. What is stored depends on it, so it must not change. */
export function fnvHash(text: string): number {
  let bits = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) bits = Math.imul(bits ^ text.charCodeAt(at), 0x01000193);
  return bits;
}
