import { remembered } from "../../remembered.ts";
import { isCell, type Node } from "./page.ts";

const rowsSpannedBy = ({ element }: Node): number => Number.parseInt(element?.attribs.rowspan ?? "1") || 1;

const rowsOf = remembered((body: Node): Map<Node, Node[]> => {
  const rows = new Map<Node, Node[]>();
  let hanging: { cell: Node; column: number; left: number }[] = [];
  for (const row of body.children.filter(({ tag }) => tag === "tr")) {
    const cells: Node[] = row.children.filter(isCell);
    for (const { cell, column } of hanging) cells.splice(column, 0, cell);
    const lefts = new Map(hanging.map(({ cell, left }) => [cell, left]));
    hanging = cells
      .map((cell, column) => ({ cell, column, left: (lefts.get(cell) ?? rowsSpannedBy(cell)) - 1 }))
      .filter(({ left }) => left > 0);
    rows.set(row, cells);
  }
  return rows;
});

/** A row's cells, with those that reach down into it from the rows above. Any other element gives its children. */
export function cellsOf(row: Node): Node[] {
  return (row.tag === "tr" && row.parent && rowsOf(row.parent).get(row)) || row.children;
}
