import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { messageOf } from "@/_lib/api";
import { useAction, useDroppedFiles } from "@/_lib/hooks";
import { noteUnsaved } from "@/_lib/saving";
import { Options, Select } from "@/_ui/forms/labelled";
import { PickFiles } from "@/_ui/forms/pick-files";
import { Failure } from "@/_ui/states";
import { isNonEmpty, type NonEmpty } from "../../common/non-empty";
import { type Destination, upload } from "./_form/requests";

/** Files can be dropped anywhere on the page. Of several, the first is the work and the others go with it. */
export function NewDeposit({ destinations }: { destinations: NonEmpty<Destination> }): ReactNode {
  const router = useRouter();
  const { run, busy, error } = useAction({ refreshes: false });
  const [chosen, choose] = useState<string>();
  const collection = chosen ?? destinations[0].slug;

  async function begin([main, ...others]: NonEmpty<File>): Promise<void> {
    const { id } = await upload({ collection }, main);
    for (const file of others) {
      await upload({ id }, file).catch((failure: unknown) =>
        noteUnsaved({ name: file.name, href: `/deposits/${id}`, failure: messageOf(failure) }),
      );
    }
    router.push(`/deposits/${id}`);
  }
  function take(files: File[]): void {
    if (isNonEmpty(files) && !busy) void run(() => begin(files));
  }
  const isOver = useDroppedFiles(({ files }) => take([...files]));

  return (
    <section className={isOver ? "drop over" : "drop"} aria-label="New deposit">
      <h2>{busy ? "Sending your file…" : "Drop your work here"}</h2>
      <p className="quiet">
        A PDF, a scan or an office file. Its title and authors are filled in for you, and nobody sees it until you
        submit it.
      </p>
      {destinations.length > 1 ? (
        <Select label="Collection" value={collection} onChange={({ target }) => choose(target.value)}>
          <Options of={destinations.map(({ slug, name }) => [slug, name])} />
        </Select>
      ) : (
        <p>It will go to {destinations[0].name}.</p>
      )}
      <PickFiles disabled={busy} onPicked={take}>
        Choose a file
      </PickFiles>
      <Failure error={error} />
    </section>
  );
}
