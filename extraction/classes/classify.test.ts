import { expect, test } from "vitest";
import { uniteBridged } from "./classify.ts";
import { ALIKE, SURELY_ALIKE } from "./likeness.ts";
import { MemoryIndex } from "./memory-index.ts";

/** How many of two classes are left by a page that is this much like some members of each. */
async function countClasses(...likenesses) {
  const index = new MemoryIndex();
  const members = [];
  for (const ofClass of likenesses) {
    const classId = await index.found();
    for (const likeness of ofClass) {
      const member = { id: String(members.length), classId, likeness };
      await index.add(member, []);
      await index.assign([member.id], classId);
      members.push(member);
    }
  }
  await uniteBridged(index, members[0].classId, members);
  return new Set(members.map(({ id }) => index.classOf(id))).size;
}

test("a page unites two classes when it is like two members of each, but not when it is barely like only one", async () => {
  expect(await countClasses([ALIKE, ALIKE], [ALIKE, ALIKE])).toBe(1);
  expect(await countClasses([ALIKE, ALIKE], [ALIKE])).toBe(2);
  expect(await countClasses([SURELY_ALIKE], [SURELY_ALIKE])).toBe(1);
});
