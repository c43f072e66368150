import type { ReactNode } from "react";
import { Bar, BarChart, CartesianGrid, Legend, ResponsiveContainer, Tooltip, XAxis, YAxis } from "recharts";
import type { UsageReportQuery } from "@/_lib/generated/graphql";
import { dateOf, numberOf } from "@/_lib/words";
import { AXIS, TIP } from "@/work/chart-look";

const shortly = (month: string): string =>
  new Date(month).toLocaleDateString("en", { timeZone: "UTC", month: "short", year: "numeric" });

export function UsageChart({ months }: Pick<UsageReportQuery["usage"], "months">): ReactNode {
  return (
    <ResponsiveContainer height={280}>
      <BarChart data={months} title="Views and downloads by month">
        <CartesianGrid vertical={false} stroke="var(--rule)" />
        <XAxis dataKey="month" tickFormatter={shortly} {...AXIS} />
        <YAxis allowDecimals={false} tickFormatter={numberOf} width="auto" {...AXIS} />
        <Tooltip {...TIP} labelFormatter={(month) => dateOf(String(month))} />
        <Legend itemSorter={null} />
        <Bar dataKey="views" name="Views" fill="var(--accent)" maxBarSize={48} isAnimationActive={false} />
        <Bar dataKey="downloads" name="Downloads" fill="var(--quiet)" maxBarSize={48} isAnimationActive={false} />
      </BarChart>
    </ResponsiveContainer>
  );
}
