import type { ReactNode } from "react";
import { graphql } from "@/_lib/api";
import type { KeptOutFragment, ObjectedFragment } from "@/_lib/generated/graphql";
import { labelOf, numberOf, shortened } from "@/_lib/words";
import { Link } from "@/_ui/links/nav-link";

graphql(`
  fragment Objected on Objection {
    misreads
    recordId
    file
    field
    read
    verified
  }
`);
graphql(`
  fragment KeptOut on KeptOut {
    cause
    template {
      version
      objections {
        ...Objected
      }
    }
  }
`);

const MOST_SHOWN = 3;
const LONGEST_QUOTE = 120;

const CAUSES: Record<KeptOutFragment["cause"], string> = {
  OFF: "the class’s template is switched off",
  HAND_WRITTEN: "a template that a person wrote is live",
  MISREADS: "it misreads one of its own examples",
  HARMS: "a verified value that comes out right would come out wrong with it",
  ANOTHER_CHOSEN: "a person made another version live",
};

const isFault = (cause: KeptOutFragment["cause"]): boolean => cause === "MISREADS" || cause === "HARMS";

/** Why a class is not read with what it last learned, as a sentence. */
export function whyKeptOut({ cause, template }: KeptOutFragment): string {
  if (!template) return "The class’s template is switched off.";
  const [first] = isFault(cause) ? template.objections : [];
  const where = first ? ` (${labelOf(first.field).toLowerCase()} of ${first.file})` : "";
  return `What Recto learned (version ${template.version}) is not in use, because ${CAUSES[cause]}${where}.`;
}

function quoted(values: string[]): string {
  const text = values.join("; ");
  return text === "" ? "nothing" : `“${shortened(text, LONGEST_QUOTE)}”`;
}

export function Objections({ objections }: { objections: ObjectedFragment[] }): ReactNode {
  if (objections.length === 0) return null;
  return (
    <ul className="small">
      {objections.slice(0, MOST_SHOWN).map(({ misreads, recordId, file, field, read, verified }) => (
        <li key={`${recordId} ${field}`}>
          {labelOf(field)} of <Link href={`/work/records/${recordId}`}>{file}</Link>:{" "}
          {misreads ? "its rule reads" : "it would give"} {quoted(read)}, where a person verified {quoted(verified)}.
        </li>
      ))}
      {objections.length > MOST_SHOWN && <li>And {numberOf(objections.length - MOST_SHOWN)} more.</li>}
    </ul>
  );
}

export function KeptOutNotice({ keptOut }: { keptOut: KeptOutFragment }): ReactNode {
  const isFaulty = isFault(keptOut.cause);
  return (
    <div className={isFaulty ? "notice doubt" : "notice"}>
      <p>
        {whyKeptOut(keptOut)} {isFaulty && "Check the values below, or correct another record."}
      </p>
      {isFaulty && <Objections objections={keptOut.template?.objections ?? []} />}
    </div>
  );
}
