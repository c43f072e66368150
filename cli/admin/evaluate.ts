import { type Where, withLibrary } from "../library/client.ts";

type Score = { precision: number | null; recall: number | null } | null;
type FieldScore = { field: string; byValue: Score; byLine: Score; baseline: Score };

interface Evaluation {
  records: number;
  unaided: number;
  fields: FieldScore[];
  classes: { class: { name: string } | null; records: number; fields: FieldScore[] }[];
  coverage: { documents: number; classes: number }[];
}

const QUERY = `{ evaluation(byLine: true) { records unaided fields { ...scores } classes { class { id name } records fields { ...scores } } coverage { documents classes } } }
  fragment scores on FieldScore { field byValue { ...score } byLine { ...score } baseline { ...score } }
  fragment score on Score { precision recall wanted }`;

function table(heading: string, fields: FieldScore[]): string {
  const cell = (score: Score): string =>
    [score?.precision, score?.recall].map((share) => share?.toFixed(2) ?? "   -").join(" / ");
  const row = (cells: string[]): string => `  ${cells.map((text) => text.padEnd(15)).join("")}`.trimEnd();
  return [
    "",
    heading,
    row(["", "by value", "by line", "SVM, by line"]),
    ...fields.map((one) => row([one.field, cell(one.byValue), cell(one.byLine), cell(one.baseline)])),
  ].join("\n");
}

export function evaluate(options: Where & { json?: boolean }): Promise<void> {
  return withLibrary(options, async (client) => {
    const evaluation = await client.ask<Evaluation>(QUERY);
    if (options.json) return console.log(JSON.stringify(evaluation));
    console.log(`Catalogued without a person: ${Math.round(100 * evaluation.unaided)}%`);
    if (evaluation.records === 0)
      console.log(
        "No verified records to score yet, beyond those that templates learned from. Confirm some in review.",
      );
    else console.log(table(`Precision / recall on ${evaluation.records} verified records`, evaluation.fields));
    for (const one of evaluation.classes)
      console.log(table(`${one.class?.name ?? "One-offs"} (${one.records})`, one.fields));
    console.log("\nClasses that hold 75% of the documents");
    for (const { documents, classes } of evaluation.coverage)
      console.log(`  ${String(classes).padStart(6)} at ${documents} documents`);
  });
}
