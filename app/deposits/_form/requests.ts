import { graphql, post } from "@/_lib/api";
import type { DepositQuery } from "@/_lib/generated/graphql";
import { keepingTabOpen } from "@/_lib/store";

export const DEPOSIT = graphql(`
  query Deposit($id: ID!) {
    deposit(id: $id) {
      id
      version
      state
      title
      depositor
      own
      decidable
      embargoUntil
      message
      note
      decidedBy
      submittedAt
      collection {
        slug
        name
        public
        requiredFields
      }
      fields {
        name
        values
        typed
      }
      files {
        id
        name
        size
        reading
        hasCover
        restriction
        unread
      }
      record {
        id
      }
      sameFileIn {
        id
        title
      }
    }
    depositCollections {
      slug
      name
    }
  }
`);
export const SAVE = graphql(`
  mutation SaveDeposit($id: ID!, $version: Int, $input: DepositInput) {
    saveDeposit(id: $id, version: $version, input: $input) {
      version
    }
  }
`);
export const SUBMIT = graphql(`
  mutation SubmitDeposit($id: ID!, $version: Int, $input: DepositInput) {
    submitDeposit(id: $id, version: $version, input: $input) {
      version
    }
  }
`);
export const APPROVE = graphql(`
  mutation ApproveDeposit($id: ID!, $version: Int, $input: DepositInput, $note: String) {
    approveDeposit(id: $id, version: $version, input: $input, note: $note) {
      version
    }
  }
`);
export const RETURN = graphql(`
  mutation ReturnDeposit($id: ID!, $version: Int, $input: DepositInput, $note: String!) {
    returnDeposit(id: $id, version: $version, input: $input, note: $note)
  }
`);
export const TAKE_BACK = graphql(`
  mutation TakeBackDeposit($id: ID!) {
    takeBackDeposit(id: $id) {
      version
    }
  }
`);
export const DELETE = graphql(`
  mutation DeleteDeposit($id: ID!, $version: Int) {
    deleteDeposit(id: $id, version: $version)
  }
`);
export const REMOVE_FILE = graphql(`
  mutation RemoveDepositFile($id: ID!, $file: ID!) {
    removeDepositFile(id: $id, file: $file) {
      version
    }
  }
`);

export type Deposit = NonNullable<DepositQuery["deposit"]>;
export type Destination = DepositQuery["depositCollections"][number];

/** To a deposit, or to a collection in which it begins one. */
export function upload(
  to: { id: string } | { collection: string },
  file: File,
): Promise<{ id: string; version: number }> {
  const { name } = file;
  const address =
    "id" in to
      ? `/deposits/${to.id}/files?${new URLSearchParams({ name })}`
      : `/deposits?${new URLSearchParams({ ...to, name })}`;
  return keepingTabOpen(() => post(address, file));
}
