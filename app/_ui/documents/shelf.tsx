import type { ReactNode } from "react";
import { graphql } from "@/_lib/api";
import type { CardFragment } from "@/_lib/generated/graphql";
import { Link } from "../links/nav-link";
import { Cover } from "./cover";

graphql(`
  fragment Card on Record {
    id
    title
    creators
    date
    document {
      id
      name
    }
  }
`);

export const titleOf = ({ title, document }: Pick<CardFragment, "title" | "document">): string =>
  title ?? document?.name ?? "Untitled";

interface ShelfProps {
  records: CardFragment[];
  /** What stands under each record. */
  under?: ((record: CardFragment) => ReactNode) | undefined;
}

export function Shelf({ records, under }: ShelfProps): ReactNode {
  return (
    <ul className="shelf plain">
      {records.map((record) => (
        <li key={record.id}>
          <Link href={`/records/${record.id}`}>
            <Cover id={record.document?.id} title={record.title} />
            <span className="title clamp">{titleOf(record)}</span>
          </Link>
          <span className="quiet small clamp">
            {[record.creators[0]?.split(",")[0], record.date?.slice(0, 4)].filter(Boolean).join(", ")}
          </span>
          {under?.(record)}
        </li>
      ))}
    </ul>
  );
}
