import { Fragment, type ReactNode, useState } from "react";
import { ask, graphql } from "@/_lib/api";
import type { VersionFragment } from "@/_lib/generated/graphql";
import { counted, percent, timeOf } from "@/_lib/words";
import { ActionButton } from "@/_ui/forms/form";
import { Table } from "@/_ui/table";
import { TextButton } from "@/_ui/text-button";
import { Objections } from "../../kept-out";
import { runsOf } from "./runs";

graphql(`
  fragment Version on Template {
    id
    version
    xml
    live
    resting
    learned
    retracted
    actor
    score
    problems
    rulesDigest
    createdAt
    objections {
      ...Objected
    }
  }
`);
const USE = graphql(`
  mutation UseTemplate($id: ID!) {
    useTemplate(id: $id) {
      xml
    }
  }
`);

interface VersionsProps {
  versions: VersionFragment[];
  onOpen(xml: string): void;
  onMadeLive(): void;
}

export function Versions({ versions, ...handlers }: VersionsProps): ReactNode {
  // By the oldest of each run, which stays the same as the run grows.
  const [unfolded, setUnfolded] = useState<string[]>([]);
  if (versions.length === 0)
    return (
      <p className="quiet">
        None yet. The text above is the general one for a report’s cover. Correcting a few records writes one for you.
      </p>
    );
  return (
    <Table heads={["Version", "By", "Score", ""]}>
      {runsOf(versions).map(([newest, ...earlier]) => {
        const { id } = earlier.at(-1) ?? newest;
        const isUnfolded = unfolded.includes(id);
        const toggle = (): void => setUnfolded(isUnfolded ? unfolded.filter((one) => one !== id) : [...unfolded, id]);
        return (
          <Fragment key={id}>
            <Row version={newest} {...handlers}>
              {earlier.length > 0 && (
                <p className="small">
                  <TextButton aria-expanded={isUnfolded} onClick={toggle}>
                    {counted(earlier.length, "earlier version")} with the same rules
                  </TextButton>
                </p>
              )}
            </Row>
            {isUnfolded && earlier.map((version) => <Row key={version.id} version={version} {...handlers} />)}
          </Fragment>
        );
      })}
    </Table>
  );
}

type RowProps = Omit<VersionsProps, "versions"> & { version: VersionFragment; children?: ReactNode };

function Row({ version: template, onOpen, onMadeLive, children }: RowProps): ReactNode {
  return (
    <tr>
      <td className="whole">
        <TextButton onClick={() => onOpen(template.xml)}>Version {template.version}</TextButton>
      </td>
      <td>
        {template.learned ? "Learned" : template.actor}, {timeOf(template.createdAt)}
        {template.retracted && <p className="quiet small">Dropped when a correction was undone.</p>}
        {template.problems.map((problem) => (
          <p key={problem} className="quiet small">
            {problem}
          </p>
        ))}
        <Objections objections={template.objections} />
        {children}
      </td>
      <td>{percent(template.score)}</td>
      <td className="whole">
        {template.live && <span className="badge good">Live</span>}
        {template.resting && <span className="badge">Switched off</span>}
        {!template.live && !template.resting && (
          <ActionButton className="small" onClick={() => ask(USE, { id: template.id }).then(onMadeLive)}>
            Make live
          </ActionButton>
        )}
      </td>
    </tr>
  );
}
