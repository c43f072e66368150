/** So many uncorrected members show how a class's covers vary as well as all of them would. */
export const MOST_MEMBERS = 12;

/** Those that are looked at, spread over the whole list, since neighbours in it tend to be alike. */
export function tellingMembers<Member>(members: Member[]): Member[] {
  const count = Math.min(MOST_MEMBERS, members.length);
  const places = Array.from({ length: count }, (_, at) => Math.floor((at * members.length) / count));
  return members.filter((_, at) => places.includes(at));
}
