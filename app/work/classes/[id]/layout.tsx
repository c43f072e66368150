"use client";
import { useParams } from "next/navigation";
import type { ReactNode } from "react";
import { graphql } from "@/_lib/api";
import { LIVE, useIsAdmin, useQuery } from "@/_lib/hooks";
import { counted, numberOf } from "@/_lib/words";
import { NavLink } from "@/_ui/links/nav-link";
import { PageHead } from "@/_ui/page-head";
import { Empty, Waiting } from "@/_ui/states";
import { KeptOutNotice } from "../kept-out";

const CLASS = graphql(`
  query ClassHead($id: ID!) {
    class(id: $id) {
      id
      name
      size
      waiting
      verified
      drifted
      teachable
      keptOut {
        ...KeptOut
      }
    }
  }
`);

export default function ClassLayout({ children }: { children: ReactNode }): ReactNode {
  const { id } = useParams<{ id: string }>();
  const { data, error } = useQuery(CLASS, { id }, LIVE);
  const isAdmin = useIsAdmin();
  if (!data) return <Waiting error={error} />;
  if (!data.class) return <Empty title="There is no such class">Choose one from the gallery.</Empty>;
  const { name, size, waiting, verified, drifted, teachable, keptOut } = data.class;
  const here = `/work/classes/${data.class.id}`;
  if (data.class.id !== id)
    return (
      <Empty title="This class has been merged" action={<NavLink href={here}>Go to {name}</NavLink>}>
        Its documents are now in another.
      </Empty>
    );
  return (
    <>
      <div className="row apart ends">
        <PageHead title={name}>
          {counted(size, "document")}, {numberOf(verified)} verified, {numberOf(waiting)} to review
        </PageHead>
        <nav className="tabs plain" aria-label="This class">
          <NavLink href={here} exact>
            Teach
          </NavLink>
          <NavLink href={`${here}/sample`}>Approve by sample</NavLink>
          {isAdmin && <NavLink href={`${here}/template`}>Template</NavLink>}
        </nav>
      </div>
      {!teachable && (
        <p className="notice">
          This class also has records in a collection that you do not catalogue. So your corrections change only the
          record that you correct, and teach nothing.
        </p>
      )}
      {drifted && (
        <p className="notice doubt">
          Its template fails on many of its latest documents. It needs more examples, or their layout has changed.
          Correct one or two of them.
        </p>
      )}
      {keptOut && <KeptOutNotice keptOut={keptOut} />}
      {children}
    </>
  );
}
