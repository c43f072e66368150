"use client";
import type { ReactNode } from "react";
import { ask, graphql } from "@/_lib/api";
import type { LinkKind } from "@/_lib/generated/graphql";
import { Form } from "@/_ui/forms/form";
import { Input } from "@/_ui/forms/labelled";
import { signIn } from "../sign-in/form";

const JOIN = graphql(`
  mutation Join(
    $token: String!
    $name: String!
    $email: String!
    $password: String!
    $libraryName: String
    $oaiName: String
  ) {
    person: join(
      token: $token
      name: $name
      email: $email
      password: $password
      libraryName: $libraryName
      oaiName: $oaiName
    ) {
      email
    }
  }
`);
const RESET = graphql(`
  mutation ResetPassword($token: String!, $password: String!) {
    person: resetPassword(token: $token, password: $password) {
      email
    }
  }
`);

interface LinkFormProps {
  token: string;
  kind: LinkKind;
  /** The address that the link was mailed to. */
  email: string | undefined;
}

export function LinkForm({ token, kind, email }: LinkFormProps): ReactNode {
  async function send(value: (name: string) => string): Promise<void> {
    const password = value("password");
    const newcomer = {
      token,
      password,
      name: value("name"),
      email: value("email"),
      libraryName: value("libraryName") || null,
      oaiName: value("oaiName") || null,
    };
    const { person } = kind === "RESET" ? await ask(RESET, { token, password }) : await ask(JOIN, newcomer);
    await signIn(person.email, password);
  }
  return (
    <Form submit={{ SETUP: "Create the library", JOIN: "Join", RESET: "Set the password" }[kind]} onSubmit={send}>
      {kind === "SETUP" && <Input label="The library’s name" name="libraryName" required />}
      {kind !== "RESET" && (
        <>
          <Input label="Your name" name="name" autoComplete="name" required />
          <Input
            label="E-mail"
            name="email"
            type="email"
            autoComplete="username"
            defaultValue={email}
            readOnly={email !== undefined}
            required
          />
        </>
      )}
      <Input
        label="Password"
        hint="At least 10 characters."
        name="password"
        type="password"
        autoComplete="new-password"
        minLength={10}
        required
      />
      {kind === "SETUP" && (
        <Input
          label="Domain name, if it has one"
          hint="It goes into every OAI identifier and never changes."
          name="oaiName"
          placeholder="library.example.org"
        />
      )}
    </Form>
  );
}
