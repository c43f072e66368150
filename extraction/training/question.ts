import { type Evidence, rowOf } from "../metadata/models.ts";

/** What a model learns from: rival answers, a row of features for each, and which of them are right. */
export interface Question<Row = ArrayLike<number>> {
  rows: Row[];
  right: boolean[];
  weight: number;
}

export const yesOrNo = <Row>(row: Row, isRight: boolean, weight = 1): Question<Row> => ({
  rows: [row],
  right: [isRight],
  weight,
});

/** Questions whose rows name their features, as plain rows with one list of names. */
export function inColumns(questions: Question<Evidence>[]): { features: string[]; questions: Question[] } {
  const names = new Set<string>();
  for (const { rows } of questions) for (const row of rows) for (const name in row) names.add(name);
  const features = [...names].toSorted();
  return {
    features,
    questions: questions.map((question) => ({ ...question, rows: question.rows.map((row) => rowOf(features, row)) })),
  };
}
