"use client";
import { useParams } from "next/navigation";
import { type ReactNode, useMemo, useState } from "react";
import { ask, graphql } from "@/_lib/api";
import { LIVE, useQuery, useSettled } from "@/_lib/hooks";
import { useFields } from "@/_lib/use-fields";
import { CodeEditor } from "@/_ui/code/code-editor";
import { OpenFile, SaveFile } from "@/_ui/code/text-files";
import { TextStanding } from "@/_ui/code/text-standing";
import { useVersionedText } from "@/_ui/code/versioned-text";
import { ActionButton } from "@/_ui/forms/form";
import { Failure, Waiting } from "@/_ui/states";
import { LastDecision } from "../../last-decision";
import { templateLanguage, type Words } from "./language";
import { BeforeAndAfter, TracedPage } from "./preview";
import { TemplateSwitch } from "./switch";
import { Versions } from "./versions";

const TEMPLATES = graphql(`
  query Templates($id: ID!) {
    class(id: $id) {
      name
      learning
      templateOff
      templates {
        ...Version
      }
    }
    shippedTemplates {
      file
      xml
    }
    templateTests
  }
`);
const PREVIEW = graphql(`
  query PreviewTemplate($classId: ID!, $xml: String!) {
    previewTemplate(classId: $classId, xml: $xml, first: 50) {
      problems {
        line
        column
        message
      }
      rows {
        confidence
        document {
          id
          name
          titlePage
          pageCount
        }
        fields {
          ...Difference
        }
        trace {
          rule
          line
          page
          reason
          boxes {
            ...Box
          }
        }
      }
    }
  }
`);
const SAVE = graphql(`
  mutation SaveTemplate($classId: ID!, $xml: String!, $version: Int) {
    saveTemplate(classId: $classId, xml: $xml, version: $version) {
      version
    }
  }
`);

export default function TemplatePage(): ReactNode {
  const { id: classId } = useParams<{ id: string }>();
  const { data, error } = useQuery(
    TEMPLATES,
    { id: classId },
    { refreshInterval: (latest) => (latest?.class?.learning ? 500 : LIVE.refreshInterval) },
  );
  const [shown, setShown] = useState(0);
  const live = data?.class?.templates.find((template) => template.live);
  const resting = data?.class?.templates.find((template) => template.resting);
  const askVersion = async (): Promise<number> =>
    (await ask(TEMPLATES, { id: classId })).class?.templates.find((template) => template.live)?.version ?? 0;
  const unedited = live?.xml ?? resting?.xml ?? data?.shippedTemplates.find(({ file }) => file.includes("report"))?.xml;
  const text = useVersionedText(
    { name: `The template of ${data?.class?.name}`, href: `/work/classes/${classId}/template` },
    { version: live?.version ?? 0, text: unedited, askVersion },
  );
  const { edited, edit: setEdited, save } = text;
  const xml = edited ?? unedited;
  const isOwnText = edited !== undefined && !data?.class?.templates.some((template) => template.xml === edited);
  function open(version: string): void {
    if (!isOwnText || confirm("Replace what you typed with this version?")) setEdited(version);
  }
  const settled = useSettled(xml);
  // `against` only makes the key new, so that the preview follows the class as it is read again.
  const previewed = settled ? { classId, xml: settled, against: [live?.id, data?.class?.learning] } : null;
  const preview = useQuery(PREVIEW, previewed, {
    keepPreviousData: true,
    revalidateOnFocus: false,
  });
  const { readable, own, vocabulary } = useFields();
  // As one text, so that a new answer with the same words does not reset the editor.
  const words = JSON.stringify({
    fields: readable.map(({ name }) => name),
    ownFields: own.map(({ name }) => name),
    tests: data?.templateTests ?? [],
    roles: vocabulary.roles,
    hostSchemes: vocabulary.hostSchemes,
  } satisfies Words);
  const language = useMemo(() => templateLanguage(JSON.parse(words)), [words]);
  if (!data?.class || xml === undefined) return <Waiting error={error} />;
  const { problems, rows = [] } = preview.data?.previewTemplate ?? {};
  return (
    <>
      <div className="spread">
        <div className="stack">
          <CodeEditor label="Template" value={xml} onChange={setEdited} language={language} problems={problems} />
          <Failure error={preview.error?.message} />
          <div className="row">
            <ActionButton
              className="primary"
              disabled={xml === live?.xml || text.busy}
              onClick={() => save(async (version) => (await ask(SAVE, { classId, xml, version })).saveTemplate.version)}
            >
              Save and read the class again
            </ActionButton>
            <OpenFile label="Open a file" onText={setEdited} />
            <SaveFile name="template.xml" text={xml} />
          </div>
          <TextStanding text={text} />
          {data.class.learning && <output className="notice">The class is being read again…</output>}
          <div className="row apart">
            <h2>Versions</h2>
            <TemplateSwitch classId={classId} isOff={data.class.templateOff} />
          </div>
          <Versions versions={data.class.templates} onOpen={open} onMadeLive={() => isOwnText || text.discard()} />
          <LastDecision classId={classId} />
        </div>
        {rows[shown] && <TracedPage key={rows[shown].document.id} row={rows[shown]} />}
        {!preview.data && !preview.error && <Waiting />}
      </div>
      {rows.length > 0 && <BeforeAndAfter rows={rows} shown={shown} onShow={setShown} />}
    </>
  );
}
