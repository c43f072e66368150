import type { DepositsChecked } from "../../server/library/deposits/verify.ts";
import { type Client, unlessOlder } from "../library/client.ts";

const QUERY =
  "query($after: String) { stretch: verifyDeposits(after: $after) { checked next damaged { id depositor sha256 } } }";

/** Names the damaged files of deposits, and counts them all. */
export async function verifyDeposits(client: Client): Promise<{ checked: number; damaged: number }> {
  const counts = { checked: 0, damaged: 0 };
  for (let after: string | null = ""; after !== null;) {
    const answer: { stretch: DepositsChecked } | undefined = await client
      .ask<{ stretch: DepositsChecked }>(QUERY, { after })
      .catch(unlessOlder);
    if (!answer) break;
    const { checked, damaged, next }: DepositsChecked = answer.stretch;
    for (const { id, depositor, sha256 } of damaged)
      console.log(`Missing or altered: a file that ${depositor} has to add again at /deposits/${id} (${sha256})`);
    counts.checked += checked;
    counts.damaged += damaged.length;
    after = next;
  }
  return counts;
}
