import { graphql } from "@/_lib/api";

export const SAVE_ONTOLOGY = graphql(`
  mutation SaveOntology($name: String!, $source: String!, $version: Int, $automatic: Boolean) {
    saveOntology(name: $name, source: $source, version: $version, automatic: $automatic) {
      version
    }
  }
`);
