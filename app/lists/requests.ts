import { graphql } from "@/_lib/api";

export const CREATE_LIST = graphql(`
  mutation CreateList($name: String!) {
    createList(name: $name) {
      id
      name
    }
  }
`);
export const RENAME_LIST = graphql(`
  mutation RenameList($id: ID!, $name: String!) {
    renameList(id: $id, name: $name) {
      id
    }
  }
`);
export const DELETE_LIST = graphql(`
  mutation DeleteList($id: ID!) {
    deleteList(id: $id)
  }
`);
export const ADD_TO_LIST = graphql(`
  mutation AddToList($id: ID!, $recordIds: [ID!]!) {
    addToList(id: $id, recordIds: $recordIds) {
      added
      alreadyThere
      notFound
    }
  }
`);
export const REMOVE_FROM_LIST = graphql(`
  mutation RemoveFromList($id: ID!, $recordIds: [ID!]!) {
    removeFromList(id: $id, recordIds: $recordIds)
  }
`);
export const SAVE_SEARCH = graphql(`
  mutation SaveSearch($name: String!, $parameters: String!) {
    saveSearch(name: $name, parameters: $parameters) {
      name
    }
  }
`);
export const RENAME_SEARCH = graphql(`
  mutation RenameSavedSearch($id: ID!, $name: String!) {
    renameSavedSearch(id: $id, name: $name) {
      id
    }
  }
`);
export const DELETE_SEARCH = graphql(`
  mutation DeleteSavedSearch($id: ID!) {
    deleteSavedSearch(id: $id)
  }
`);
