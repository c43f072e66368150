import type { ReactNode } from "react";
import { LIVE, useQuery } from "@/_lib/hooks";
import { FILES } from "../_files/requests";

/** Stands where the page would, for a record that has none: its files are then all that there is to go by. */
export function NoPages({ recordId }: { recordId: string }): ReactNode {
  const files = useQuery(FILES, { id: recordId }, LIVE).data?.record?.files;
  if (!files) return null;
  return (
    <div className="card stack tight">
      <p>This record has no pages to show.</p>
      <p className="quiet small">
        {files.length > 0 ? "Download a file to see what it holds, and type the values." : "It has no file."}
      </p>
      {files.map(({ id, name, url }) => (
        <a key={id} href={url}>
          {name}
        </a>
      ))}
    </div>
  );
}
