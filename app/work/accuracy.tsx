import type { ReactNode } from "react";
import { Bar, BarChart, CartesianGrid, Legend, ResponsiveContainer, Tooltip, XAxis, YAxis } from "recharts";
import type { ScoresQuery } from "@/_lib/generated/graphql";
import { counted, labelOf, numberOf, percent } from "@/_lib/words";
import { AXIS, TIP } from "./chart-look";

/** One right record makes 100%, which says nothing about the next. */
const FEWEST_RECORDS = 10;
const ROW_HEIGHT = 34;
const AXIS_AND_LEGEND_HEIGHT = 70;

export function Accuracy({ evaluation }: { evaluation: ScoresQuery["evaluation"] | undefined }): ReactNode {
  const fields = evaluation?.fields ?? [];
  const named = ({ field, records }: (typeof fields)[number]): string => `${labelOf(field)} (${numberOf(records)})`;
  const tooFew = fields.filter(({ records }) => records < FEWEST_RECORDS);
  const rows = fields
    .filter((score) => !tooFew.includes(score))
    .map((score) => ({ field: named(score), Precision: score.byValue.precision, Recall: score.byValue.recall }));
  return (
    <section className="card stack">
      <h2>Accuracy by field</h2>
      <p className="quiet small">
        {evaluation && rows.length > 0
          ? `What Recto read, against ${counted(evaluation.records, "record")} that people verified and no template learned from. Beside each field is the number of records in which it is verified.`
          : `A field shows here once it is verified in ${FEWEST_RECORDS} records, beyond those that templates learn from.`}
      </p>
      {rows.length > 0 && (
        <ResponsiveContainer height={rows.length * ROW_HEIGHT + AXIS_AND_LEGEND_HEIGHT}>
          {/* A row for each field leaves room for every label, on a phone too. */}
          <BarChart data={rows} layout="vertical" margin={{ right: 20 }} title="Precision and recall by field">
            <CartesianGrid horizontal={false} stroke="var(--rule)" />
            <XAxis type="number" domain={[0, 1]} tickFormatter={percent} {...AXIS} />
            <YAxis type="category" dataKey="field" interval={0} width={120} {...AXIS} />
            <Tooltip {...TIP} formatter={(share) => percent(Number(share))} />
            <Legend />
            <Bar dataKey="Precision" fill="var(--accent)" isAnimationActive={false} />
            <Bar dataKey="Recall" fill="var(--quiet)" isAnimationActive={false} />
          </BarChart>
        </ResponsiveContainer>
      )}
      {tooFew.length > 0 && <p className="quiet small">Too few records to tell yet: {tooFew.map(named).join(", ")}.</p>}
    </section>
  );
}
