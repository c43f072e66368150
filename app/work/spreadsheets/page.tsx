"use client";
import { type ReactNode, useState } from "react";
import { ApiError, ask, graphql, post } from "@/_lib/api";
import type { PreviewSpreadsheetQuery } from "@/_lib/generated/graphql";
import { useAction } from "@/_lib/hooks";
import { counted, numberOf } from "@/_lib/words";
import { Applied, PlannedChanges } from "@/_ui/changes/changes";
import { ActionButton } from "@/_ui/forms/form";
import { PickFiles } from "@/_ui/forms/pick-files";
import { Link } from "@/_ui/links/nav-link";
import { Failure } from "@/_ui/states";
import { EncodingChoice } from "./encoding-choice";
import { Lessons } from "./lessons";

const PREVIEW = graphql(`
  query PreviewSpreadsheet($id: ID!, $encoding: String) {
    previewSpreadsheet(id: $id, encoding: $encoding) {
      rowCount
      count
      problems
      notes
      staleLines
      lessons {
        class {
          id
          name
        }
        rows
        otherRecords
      }
      examples {
        ...Planned
      }
      stale {
        ...Planned
      }
    }
  }
`);
const APPLY = graphql(`
  mutation ApplySpreadsheet($id: ID!, $encoding: String, $teach: Boolean) {
    applySpreadsheet(id: $id, encoding: $encoding, teach: $teach) {
      id
    }
  }
`);

const NOTES_SHOWN = 5;

/** An uploaded file, and the encoding that the person has named for it. */
interface UploadedSheet {
  id: string;
  encoding?: string | undefined;
}

export default function Spreadsheets(): ReactNode {
  const { run, busy, error } = useAction();
  const [sheet, setSheet] = useState<UploadedSheet>();
  const [plan, setPlan] = useState<UploadedSheet & PreviewSpreadsheetQuery["previewSpreadsheet"]>();
  const [changeSetId, setChangeSetId] = useState<string>();
  const [needsEncoding, setNeedsEncoding] = useState(false);
  const [teach, setTeach] = useState(true);

  async function upload(file: File): Promise<void> {
    setSheet(undefined);
    setPlan(undefined);
    await preview(await post<UploadedSheet>("/spreadsheets", file));
  }
  async function preview(chosen: UploadedSheet): Promise<void> {
    setSheet(chosen);
    setPlan(undefined);
    setNeedsEncoding(false);
    try {
      setPlan({ ...chosen, ...(await ask(PREVIEW, chosen)).previewSpreadsheet });
    } catch (failure) {
      setNeedsEncoding(failure instanceof ApiError && failure.argument === "encoding");
      throw failure;
    }
  }
  async function apply({ id, encoding }: UploadedSheet): Promise<void> {
    setChangeSetId((await ask(APPLY, { id, encoding, teach })).applySpreadsheet.id);
    setSheet(undefined);
    setPlan(undefined);
  }

  return (
    <>
      <h1>Spreadsheets</h1>
      <div className="drop">
        <p>
          Export <a href="/export/xlsx">everything</a> or <Link href="/search">a search</Link> for Excel, edit it, and
          bring it back. <a href="/export/csv">CSV</a> will do too. Or bring another catalogue with a column “file”, in
          our columns or DSpace’s.
        </p>
        <PickFiles look="primary" onPicked={([file]) => void run(() => upload(file))}>
          {busy ? "Comparing…" : "Choose an Excel or CSV file"}
        </PickFiles>
        <p className="quiet small">You see the changes before any is made.</p>
      </div>
      <Failure error={error} />
      {sheet && (sheet.encoding || needsEncoding) && (
        <EncodingChoice
          value={sheet.encoding}
          disabled={busy}
          onChoose={(encoding) => void run(() => preview({ ...sheet, encoding }))}
        />
      )}
      {changeSetId && <Applied key={changeSetId} id={changeSetId} />}
      {plan && (
        <>
          {plan.problems.length > 0 && (
            <Failure error={["Nothing can be applied until these are mended.", ...plan.problems].join("\n")} />
          )}
          <div className="row">
            <output className="grow">
              {numberOf(plan.count)} of {counted(plan.rowCount, "row")} would change a record.
            </output>
            <ActionButton
              className="primary"
              disabled={plan.count === 0 || plan.problems.length > 0}
              onClick={() => apply(plan)}
            >
              Apply the changes
            </ActionButton>
          </div>
          {plan.lessons.length > 0 && <Lessons lessons={plan.lessons} teach={teach} onChange={setTeach} />}
          {plan.notes.length > 0 && <p className="notice lines">{plan.notes.slice(0, NOTES_SHOWN).join("\n")}</p>}
          {plan.notes.length > NOTES_SHOWN && (
            <details>
              <summary>{numberOf(plan.notes.length - NOTES_SHOWN)} more passed over</summary>
              <p className="lines small">{plan.notes.slice(NOTES_SHOWN).join("\n")}</p>
            </details>
          )}
          {plan.stale.length > 0 && (
            <>
              <p className="notice doubt">
                These records have changed in the library since the export, so their rows are left out.
                {plan.staleLines.length > plan.stale.length &&
                  ` So are rows ${plan.staleLines.slice(plan.stale.length).join(", ")}.`}
              </p>
              <PlannedChanges planned={plan.stale} />
              <h2>To be changed</h2>
            </>
          )}
          <PlannedChanges planned={plan.examples} count={plan.count} />
        </>
      )}
    </>
  );
}
