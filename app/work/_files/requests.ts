import { graphql, post } from "@/_lib/api";
import type { RecordFilesQuery } from "@/_lib/generated/graphql";
import { keepingTabOpen } from "@/_lib/store";

export const FILES = graphql(`
  query RecordFiles($id: ID!) {
    record(id: $id) {
      id
      version
      filesPublic
      files {
        ...ListedFile
        restriction
        unread
        openElsewhere
      }
    }
  }
`);
export const EDIT = graphql(`
  mutation EditFile(
    $recordId: ID!
    $version: Int
    $id: ID!
    $label: String
    $access: FileAccess
    $until: String
    $main: Boolean
  ) {
    editFile(
      recordId: $recordId
      version: $version
      id: $id
      label: $label
      access: $access
      until: $until
      main: $main
    ) {
      id
    }
  }
`);
export const ORDER = graphql(`
  mutation OrderFiles($recordId: ID!, $version: Int, $ids: [ID!]!) {
    orderFiles(recordId: $recordId, version: $version, ids: $ids) {
      id
    }
  }
`);
export const REMOVE = graphql(`
  mutation RemoveFile($recordId: ID!, $version: Int, $id: ID!) {
    removeFile(recordId: $recordId, version: $version, id: $id) {
      history {
        changeSet {
          id
        }
      }
    }
  }
`);

export type FiledRecord = NonNullable<RecordFilesQuery["record"]>;
export type EditedFile = FiledRecord["files"][number];

export async function upload(recordId: string, file: File, options: Record<string, string | undefined>): Promise<void> {
  const given = Object.entries({ ...options, name: file.name }).flatMap(([name, value]) =>
    value ? [[name, value]] : [],
  );
  await keepingTabOpen(() => post(`/records/${recordId}/files?${new URLSearchParams(given)}`, file));
}
