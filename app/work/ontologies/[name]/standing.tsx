import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { ask, graphql } from "@/_lib/api";
import { ActionButton } from "@/_ui/forms/form";

const SET_AUTOMATIC = graphql(`
  mutation SetOntologyAutomatic($name: String!, $automatic: Boolean!) {
    setOntologyAutomatic(name: $name, automatic: $automatic) {
      automatic
    }
  }
`);
const DELETE = graphql(`
  mutation DeleteOntology($name: String!) {
    deleteOntology(name: $name)
  }
`);

/** Which pages an ontology of the library's own reads, and the way to be rid of it. */
export function Standing({ name, automatic }: { name: string; automatic: boolean }): ReactNode {
  const router = useRouter();
  return (
    <div className="notice row">
      <p className="grow">
        {automatic
          ? "It is tried on every page that is imported."
          : "It reads only the pages for which someone names it, and the listings that it has read before."}
      </p>
      <ActionButton className="small" onClick={() => ask(SET_AUTOMATIC, { name, automatic: !automatic })}>
        {automatic ? "Use it only when named" : "Try it on every page"}
      </ActionButton>
      <ActionButton
        className="small danger"
        confirm={`Delete the ontology ${name}? The records that it has read stay.`}
        onClick={() => ask(DELETE, { name }).then(() => router.push("/work/ontologies"))}
      >
        Delete
      </ActionButton>
    </div>
  );
}
