import { expect, test } from "vitest";
import { isReproduced } from "../../extraction/templates/learning/examples/example.ts";
import { madeUpSeries } from "../../extraction/training/made-up/series.ts";
import { printLayout } from "../testing/made-up/printed-layout.ts";
import { filesOf, reports } from "../testing/made-up/reports.ts";
import { useQuickDatabase, useRecto } from "../testing/suites.ts";

const server = useRecto(useQuickDatabase({ RECTO_MEILISEARCH: "off" }));
const RECORD = "id state document { name } fields { name confidence values { text } }";
const SIZE = 10;

const textsOf = ({ fields }, field) => fields.find(({ name }) => name === field)?.values.map(({ text }) => text) ?? [];

/** A collection of made-up documents, each a `pdf` with its right `values`. */
async function bring(slug, documents) {
  await server.collection(slug);
  await server.import(slug, Object.fromEntries(documents.map(({ pdf }, at) => [`${slug}-${at}.pdf`, pdf])));
  const truthOf = ({ document }) => documents[Number(/(\d+)\.pdf$/.exec(document.name)[1])].values;
  const wrongIn = (record) =>
    Object.keys(truthOf(record)).filter(
      (field) => !isReproduced(field, textsOf(record, field), truthOf(record)[field]),
    );
  return {
    wrongIn,
    records: async () => (await server.ask(`{ records(collection: "${slug}") { nodes { ${RECORD} } } }`)).nodes,
    next: async () => (await server.ask(`{ reviewQueue(collection: "${slug}", first: 1) { ${RECORD} } }`))[0],
    /** As a reviewer does: types only what is wrong, and approves. */
    async review(record) {
      const typed = Object.fromEntries(wrongIn(record).map((field) => [field, truthOf(record)[field]]));
      await server.edit(record.id, typed, "confirm: true");
      await server.settled();
    },
  };
}

const ofSeries = (kind, seed) => () =>
  Promise.all(
    madeUpSeries(kind, seed, SIZE).map(async ({ layout, values }) => ({ pdf: await printLayout(layout), values })),
  );

async function ofStyle(style, count = SIZE) {
  const made = reports(count, { style, pages: 2 });
  const files = await filesOf(made);
  return made.map(({ name, truth: { title, creators, date, identifiers } }) => ({
    pdf: files[name],
    values: { title: [title], creator: creators, date: [date], identifier: identifiers },
  }));
}

test.each([
  ["rows", ofSeries("labelledRows", 901)],
  ["codes", ofSeries("codedColumn", 902)],
  ["masthead", ofSeries("masthead", 903)],
  ["bulletins", () => ofStyle("bulletin")],
])(
  "teaching %s in the queue's own order turns no right value wrong, and soon empties the queue",
  { timeout: 300_000 },
  async (slug, documents) => {
    const { records, next, review, wrongIn } = await bring(slug, await documents());
    let [before, reviews] = [await records(), 0];
    for (let record; (record = await next()); reviews++) {
      await review(record);
      const after = await records();
      const harm = after.flatMap((now) => {
        const was = wrongIn(before.find(({ id }) => id === now.id));
        return wrongIn(now).flatMap((field) => (was.includes(field) ? [] : `${field} of ${now.document.name}`));
      });
      expect(harm, `after review ${reviews + 1}`).toEqual([]);
      before = after;
    }
    expect(before.flatMap((record) => wrongIn(record).map((field) => `${field} of ${record.document.name}`))).toEqual(
      [],
    );
    expect(reviews).toBeGreaterThan(0);
    expect(reviews).toBeLessThanOrEqual(SIZE / 2);
  },
);

test(
  "approvals without a correction raise a class's confidence, and clutter no list",
  { timeout: 400_000 },
  async () => {
    const { records, review, wrongIn } = await bring("surveys", await ofStyle("survey", 15));
    // So high that the last record goes on waiting.
    await server.ask('mutation { updateCollection(slug: "surveys", input: { threshold: 1 }) { slug } }');
    await server.settled();
    const [waiting, ...others] = await records();
    const FIELDS = "confidence class { keptOut { cause } templates { live rulesDigest } }";
    const seen = [];
    for (const record of others) {
      expect(wrongIn(record)).toEqual([]);
      await review(record);
      seen.push(await server.ask(`{ record(id: "${waiting.id}") { ${FIELDS} } }`));
    }
    const [first, last] = [seen[0], seen.at(-1)];
    expect(last.confidence).toBeGreaterThan(first.confidence);
    expect([last.class.keptOut, last.class.templates[0].live]).toEqual([null, true]);
    // Past 12 examples there is nothing to add, and until then the list folds the versions with the same rules.
    expect(last.class.templates.length).toBeLessThan(others.length);
    expect(new Set(last.class.templates.map(({ rulesDigest }) => rulesDigest)).size).toBeLessThan(others.length / 2);
    const { nodes } = await server.ask("{ changeSets(first: 100) { nodes { summary } } }");
    expect(nodes.filter(({ summary }) => /^Read the class “.*Survey/.test(summary)).length).toBeLessThanOrEqual(2);
  },
);
