import { uniq } from "es-toolkit";
import { type ReactNode, useEffect, useRef, useState } from "react";
import type { AgentInput, AgentKind } from "@/_lib/generated/graphql";
import { useFields } from "@/_lib/use-fields";
import { capitalised } from "@/_lib/words";
import { Input, Labelled, Options, Select, TextArea } from "@/_ui/forms/labelled";
import { TextButton } from "@/_ui/text-button";
import { takesWords } from "../aim";
import { type EditorField, type Line, linesIn, type Typed, withLine } from "../values/entry";
import { wholeOf, withKind, withWhole } from "../values/names";
import type { Previewed } from "../values/preview";
import { type Qualifiers, schemeLabel } from "../values/qualifiers";
import { ChoiceSelect } from "./part-controls";

interface PartProps {
  entry: EditorField;
  line: Line;
  /** How the library takes it, once it has answered. */
  taken: Previewed | undefined;
  onChange(typed: Typed): void;
}

interface PickProps {
  label: string;
  value: string | null | undefined;
  /** What holds while nothing is said. */
  usual?: string | null | undefined;
  options: [value: string, label: string][];
  onPick(value: string): void;
}

function Pick({ label, value, usual, options, onPick }: PickProps): ReactNode {
  return (
    <Select label={label} value={value ?? ""} onChange={({ target }) => onPick(target.value)}>
      <option value="">– Not said{usual && ` (${usual})`}</option>
      <Options of={options} />
    </Select>
  );
}

function NameParts({ entry, line, taken, onChange }: PartProps): ReactNode {
  const { roles } = useFields().vocabulary;
  const kind = line.agent?.kind ?? taken?.kind;
  const say = (said: Partial<AgentInput>): void =>
    onChange(withLine(entry, line.at, { agent: { kind: kind ?? "PERSON", ...line.agent, ...said } }));
  const whole = wholeOf(entry, line);
  return (
    <>
      <Pick
        label="Person or body"
        value={line.agent?.kind}
        usual={line.agent ? undefined : taken?.kind?.toLowerCase()}
        options={[
          ["PERSON", "Person"],
          ["BODY", "Body"],
        ]}
        onPick={(picked) => onChange(withKind(entry, line, (picked || undefined) as AgentKind | undefined))}
      />
      <Pick
        label="Role"
        value={line.role}
        usual={entry.field.name === "creator" ? "author" : undefined}
        options={roles.map((role) => [role, capitalised(role)])}
        onPick={(role) => onChange(withLine(entry, line.at, { role }))}
      />
      {kind === "BODY" ? (
        <Input
          label="ROR id"
          {...takesWords("ror", line.at, "BODY")}
          value={line.agent?.ror ?? ""}
          onChange={({ target }) => say({ ror: target.value })}
        />
      ) : (
        <Input
          label="ORCID iD"
          {...takesWords("orcid", line.at, "PERSON")}
          value={line.agent?.orcid ?? ""}
          onChange={({ target }) => say({ orcid: target.value })}
        />
      )}
      <TextArea
        label="Affiliated with"
        rows={1}
        placeholder="One on a line"
        {...takesWords("affiliations", line.at, kind ?? "PERSON")}
        value={line.agent?.affiliations?.join("\n") ?? ""}
        onChange={({ target }) => say({ affiliations: target.value.split("\n") })}
      />
      {whole && (
        <button type="button" className="link across" onClick={() => onChange(withWhole(entry, line, whole))}>
          <span className="clamp">Take “{whole}” as one body</span>
        </button>
      )}
    </>
  );
}

function OtherParts({ entry, line, taken, onChange, funders }: PartProps & { funders: string[] }): ReactNode {
  const fields = useFields();
  const { identifierSchemes, hostSchemes } = fields.vocabulary;
  const has = (qualifier: string): boolean => entry.field.qualifiers.includes(qualifier);
  const say = (said: Qualifiers): void => onChange(withLine(entry, line.at, said));
  const isIdentifier = entry.field.type === "IDENTIFIER";
  return (
    <>
      {has("language") && (
        <Labelled label="Written in">
          <ChoiceSelect
            field={fields.of("language")}
            none="Not said"
            value={line.language ?? ""}
            onChange={({ target }) => say({ language: target.value })}
          />
        </Labelled>
      )}
      {has("scheme") && (
        <Pick
          label={isIdentifier ? "Scheme" : "Kind of host"}
          value={line.scheme}
          usual={!line.scheme && taken?.scheme ? schemeLabel(taken.scheme) : undefined}
          options={(isIdentifier ? identifierSchemes : hostSchemes).map((scheme) => [scheme, schemeLabel(scheme)])}
          onPick={(scheme) => say({ scheme })}
        />
      )}
      {has("agent") && (
        <Input
          label="ROR id"
          {...takesWords("ror", line.at, "BODY")}
          value={line.agent?.ror ?? ""}
          onChange={({ target }) => say({ agent: { ...line.agent, kind: "BODY", ror: target.value } })}
        />
      )}
      {has("funder") && (
        <Pick
          label="Given by"
          value={line.funder}
          usual={funders.length === 0 ? "fill in Funders first" : undefined}
          options={uniq([...funders, line.funder ?? ""])
            .filter(Boolean)
            .map((funder) => [funder, funder])}
          onPick={(funder) => say({ funder })}
        />
      )}
    </>
  );
}

interface DetailsProps extends Omit<PartProps, "taken"> {
  previewed: Previewed | undefined;
  /** Those of the record, one of whom gave a grant. */
  funders: string[];
  onTurn(at: number): void;
  onClose(): void;
}

/** What can be said of one value beside its text. */
export function Details({ previewed, funders, onTurn, onClose, ...part }: DetailsProps): ReactNode {
  const { entry, line } = part;
  const lines = linesIn(entry);
  // The last answer stands while the next is awaited, so that no box changes under the person's hands.
  const [last, setLast] = useState<{ text: string; taken: Previewed }>();
  if (previewed && previewed !== last?.taken) setLast({ text: line.text, taken: previewed });
  const taken = last?.text === line.text ? last.taken : undefined;
  const parts = useRef<HTMLDivElement>(null);
  useEffect(() => parts.current?.querySelector<HTMLElement>("select, input")?.focus(), []);
  return (
    <fieldset className="details stack tight small" aria-label={`Details of ${entry.field.label}`}>
      <div className="row apart">
        {lines.length > 1 ? (
          <select
            className="inline"
            aria-label="Details of"
            value={line.at}
            onChange={({ target }) => onTurn(Number(target.value))}
          >
            <Options of={lines.map(({ at, text }) => [at, text.slice(0, 60)])} />
          </select>
        ) : (
          <b className="grow clamp">{line.text}</b>
        )}
        <TextButton tabIndex={-1} onClick={onClose}>
          Close <kbd>Esc</kbd>
        </TextButton>
      </div>
      <div ref={parts} className="parts">
        {entry.field.type === "NAME" ? (
          <NameParts {...part} taken={taken} />
        ) : (
          <OtherParts {...part} taken={taken} funders={funders} />
        )}
      </div>
    </fieldset>
  );
}
