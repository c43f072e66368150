import { uniq } from "es-toolkit";
import { type ReactNode, useState } from "react";
import { graphql } from "@/_lib/api";
import { KEY_FIELDS } from "@/_lib/fields";
import type { PreviewTemplateQuery } from "@/_lib/generated/graphql";
import { useQuery } from "@/_lib/hooks";
import { counted, labelOf, percent } from "@/_lib/words";
import { Difference, differs } from "@/_ui/changes/changes";
import { type Overlay, PageView } from "@/_ui/documents/page-view";
import { Check } from "@/_ui/forms/labelled";
import { Table } from "@/_ui/table";

const ANATOMY = graphql(`
  query Anatomy($documentId: ID!) {
    anatomy(documentId: $documentId) {
      blocks {
        ...Box
      }
      cells {
        ...Box
      }
    }
  }
`);

type Row = PreviewTemplateQuery["previewTemplate"]["rows"][number];

export function TracedPage({ row: { document, trace } }: { row: Row }): ReactNode {
  const [page, setPage] = useState(document.titlePage ?? 1);
  const [showsAnatomy, setShowsAnatomy] = useState(false);
  const anatomy = useQuery(ANATOMY, showsAnatomy && page === document.titlePage ? { documentId: document.id } : null)
    .data?.anatomy;
  const drawn = (boxes: Overlay["box"][] | undefined, kind: Overlay["kind"]): Overlay[] =>
    boxes?.map((box) => ({ box, kind })) ?? [];
  const matches = trace.filter((entry) => entry.page === page).flatMap(({ boxes }) => boxes);
  return (
    <div className="stack">
      <Check
        label="Show its blocks and grid"
        checked={showsAnatomy}
        onChange={({ target }) => setShowsAnatomy(target.checked)}
      />
      <PageView
        document={document}
        page={page}
        onPage={setPage}
        overlays={[...drawn(anatomy?.cells, "cell"), ...drawn(anatomy?.blocks, "block"), ...drawn(matches, "active")]}
      />
      <dl className="facts small">
        {trace.map(({ rule, line, reason }, at) => (
          <div key={at}>
            <dt>
              {rule}
              {line && `, line ${line}`}
            </dt>
            <dd>{reason}</dd>
          </div>
        ))}
      </dl>
    </div>
  );
}

export function BeforeAndAfter({
  rows,
  shown,
  onShow,
}: {
  rows: Row[];
  shown: number;
  onShow(at: number): void;
}): ReactNode {
  const columns = uniq([
    ...KEY_FIELDS,
    "publisher",
    ...rows.flatMap(({ fields }) => fields.filter(differs).map(({ field }) => field)),
  ]);
  return (
    <section className="stack">
      <h2>Before and after</h2>
      <output className="quiet">
        {rows.filter(({ fields }) => fields.some(differs)).length} of {counted(rows.length, "document")} would be read
        differently. What a person verified never changes.
      </output>
      <Table heads={["Document", ...columns.map(labelOf), "Confidence"]}>
        {rows.map(({ document, fields, confidence }, at) => (
          <tr key={document.id} className={at === shown ? "chosen small" : "small"}>
            <td>
              <button
                className="link"
                onClick={() => {
                  onShow(at);
                  scrollTo({ top: 0 });
                }}
              >
                {document.name}
              </button>
            </td>
            {columns.map((column) => (
              <td key={column}>
                {fields
                  .filter(({ field }) => field === column)
                  .map((change) => (
                    <Difference key={column} change={change} bare />
                  ))}
              </td>
            ))}
            <td>{percent(confidence)}</td>
          </tr>
        ))}
      </Table>
    </section>
  );
}
