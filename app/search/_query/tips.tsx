import type { ReactNode } from "react";

const TIPS = {
  "tidal currents": "Both words, anywhere in a record or its text",
  '"storm surge"': "These words, in this order",
  "tides OR waves": "Either word. OR and NOT are written in capitals",
  "tides -moon": "The first word without the second. So does tides NOT moon",
  "(tides OR waves) energy": "Brackets say what belongs together",
  'creator:"Ada Quill"': "These words in one field",
  "year:1990..1999": "A range. So is year:>=2003",
};

export function Tips(): ReactNode {
  return (
    <details>
      <summary>How to search</summary>
      <dl className="card tips">
        {Object.entries(TIPS).map(([query, meaning]) => (
          <div key={query}>
            <dt>
              <code>{query}</code>
            </dt>
            <dd className="quiet">{meaning}.</dd>
          </div>
        ))}
      </dl>
    </details>
  );
}
