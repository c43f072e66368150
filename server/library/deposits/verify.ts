import { type CheckedFiles, isWhole } from "../../storage/originals.ts";
import { permit } from "../access/permissions.ts";
import type { Caller } from "../core/caller.ts";

/** A draft is its depositor's alone, so the file's name is not told. */
export interface DamagedDeposit {
  id: string;
  depositor: string;
  sha256: string;
}

const FILES_AT_A_TIME = 100;

/** Checks the next stretch of deposits' files against their checksums. They are no documents until they are approved. */
export async function verifyDeposits(caller: Caller, after = ""): Promise<CheckedFiles<DamagedDeposit>> {
  permit(caller, "manage the library");
  const files = await caller.library.db.depositFile.findMany({
    where: { id: { gt: after }, depositId: { not: null } },
    select: { id: true, sha256: true, deposit: { select: { id: true, user: { select: { email: true } } } } },
    orderBy: { id: "asc" },
    take: FILES_AT_A_TIME,
  });
  const damaged: DamagedDeposit[] = [];
  for (const { sha256, deposit } of files) {
    if (deposit && !(await isWhole(caller.library.storage, { sha256 })))
      damaged.push({ id: deposit.id, depositor: deposit.user.email, sha256 });
  }
  return { checked: files.length, damaged, next: files.at(FILES_AT_A_TIME - 1)?.id ?? null };
}
