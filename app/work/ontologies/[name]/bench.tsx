import { uniq } from "es-toolkit";
import { type CSSProperties, type ReactNode, useState } from "react";
import { ask, graphql } from "@/_lib/api";
import { isTypedField } from "@/_lib/fields";
import type { TryOntologyMutation } from "@/_lib/generated/graphql";
import { useQuery, useSettled } from "@/_lib/hooks";
import { counted } from "@/_lib/words";
import { OpenFile } from "@/_ui/code/text-files";
import { ActionButton } from "@/_ui/forms/form";
import { TextArea } from "@/_ui/forms/labelled";
import { Failure } from "@/_ui/states";

const TRY = graphql(`
  mutation TryOntology($name: String!, $source: String!, $html: String, $url: String) {
    tryOntology(name: $name, source: $source, html: $html, url: $url) {
      notice
      measure
      cut
      threshold
      records {
        text
        ownText
        measure
        fields {
          name
          values {
            text
            start
            end
          }
        }
        repairs {
          kind
          note
          before
          after
        }
      }
      discarded {
        text
        reason
      }
    }
  }
`);
const DECIDE = graphql(`
  mutation DecideChunk($name: String!, $text: String!, $keep: Boolean!) {
    decideChunk(name: $name, text: $text, keep: $keep) {
      decisions
    }
  }
`);

type TriedRecord = TryOntologyMutation["tryOntology"]["records"][number];

const SHOWN = 100;

/** `source` is undefined while the ontology has mistakes. */
export function Bench({ name, source }: { name: string; source: string | undefined }): ReactNode {
  const [pasted, setPasted] = useState("");
  const [opened, setOpened] = useState<string>();
  const page = useSettled(opened ?? pasted, 600).trim();
  const input = /^https?:\/\/\S+$/.test(page) ? { url: page } : { html: page };
  const { data, error, isValidating } = useQuery(TRY, source && page ? { name, source, ...input } : null, {
    keepPreviousData: true,
    revalidateOnFocus: false,
  });
  const trial = page ? data?.tryOntology : undefined;
  const names = uniq(
    trial?.records.flatMap(({ fields }) => fields.map((field) => field.name).filter(isTypedField)) ?? [],
  );
  const tint = (field: string): CSSProperties => ({ "--hue": (names.indexOf(field) * 137) % 360 }) as CSSProperties;
  return (
    <section className="stack">
      <h2>Test bench</h2>
      <TextArea
        label="Paste a page, its text or its address"
        value={pasted}
        placeholder={opened && "A file is open"}
        onChange={({ target }) => {
          setOpened(undefined);
          setPasted(target.value);
        }}
      />
      <div>
        <OpenFile label="Open a saved page" onText={setOpened} />
      </div>
      <Failure error={error?.message} />
      {!trial ? (
        <p className="quiet">
          {isValidating ? "Reading…" : "Its records will appear here, with each value in its field’s colour."}
        </p>
      ) : (
        <>
          <output>
            {trial.notice ?? `${counted(trial.records.length, "record")}, cut ${trial.cut}.`} The page measures{" "}
            {trial.measure.toFixed(2)}, and a chunk must pass {trial.threshold?.toFixed(2)}.
          </output>
          <p className="row small">
            {names.map((field) => (
              <mark key={field} className="tint" style={tint(field)}>
                {field}
              </mark>
            ))}
          </p>
          {trial.records.slice(0, SHOWN).map((record, at) => (
            <div key={at} className="card stack tight small">
              <p className="lines">{coloured(record, names, tint)}</p>
              {record.repairs.map(({ kind, note, before, after }, step) => (
                <p key={step} className="quiet">
                  <span className="badge">{kind}</span> {note} {before.toFixed(2)} → {after.toFixed(2)}
                </p>
              ))}
              <div className="row apart">
                <span className="quiet">Measure {record.measure.toFixed(2)}</span>
                <ActionButton
                  className="small"
                  onClick={() => ask(DECIDE, { name, text: record.ownText, keep: false })}
                >
                  Discard
                </ActionButton>
              </div>
            </div>
          ))}
          {trial.discarded.length > 0 && <h3>Discarded</h3>}
          {trial.discarded.slice(0, SHOWN).map(({ text, reason }, at) => (
            <div key={at} className="notice stack tight small">
              <p className="clamp">{text}</p>
              <div className="row apart">
                <span className="quiet">{reason}</span>
                <ActionButton className="small" onClick={() => ask(DECIDE, { name, text, keep: true })}>
                  Keep
                </ActionButton>
              </div>
            </div>
          ))}
        </>
      )}
    </section>
  );
}

function coloured({ text, fields }: TriedRecord, names: string[], tint: (field: string) => CSSProperties): ReactNode[] {
  const spans = fields
    .filter(({ name }) => names.includes(name))
    .flatMap(({ name, values }) =>
      values.map(({ text: value, start, end }) => ({ name, value, start: start ?? 0, end: end ?? 0 })),
    );
  const parts: ReactNode[] = [];
  let reached = 0;
  for (const { name, value, start, end } of spans.sort((a, b) => a.start - b.start)) {
    if (start < reached || end === start) continue;
    parts.push(
      text.slice(reached, start),
      <mark key={start} className="tint" style={tint(name)} title={`${name}: ${value}`}>
        {text.slice(start, end)}
      </mark>,
    );
    reached = end;
  }
  return [...parts, text.slice(reached, reached + 400)];
}
