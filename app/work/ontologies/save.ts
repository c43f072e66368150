import { graphql } from "@/_lib/api";

export const SAVE_ONTOLOGY = graphql(`
  mutation SaveOntology($name: String!, $source: String!) {
    saveOntology(name: $name, source: $source) {
      version
    }
  }
`);
