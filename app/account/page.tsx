"use client";
import { type ReactNode, useState } from "react";
import { ask, graphql, post } from "@/_lib/api";
import { useQuery } from "@/_lib/hooks";
import { labelOf, timeOf } from "@/_lib/words";
import { ActionButton, Form } from "@/_ui/forms/form";
import { Input } from "@/_ui/forms/labelled";
import { PageHead } from "@/_ui/page-head";
import { Secret } from "@/_ui/secret";
import { Waiting } from "@/_ui/states";

const ACCOUNT = graphql(`
  query Account {
    me {
      name
      email
      role
    }
    tokens {
      id
      name
      createdAt
    }
  }
`);
const CREATE = graphql(`
  mutation CreateToken($name: String!) {
    createToken(name: $name)
  }
`);
const REVOKE = graphql(`
  mutation RevokeToken($id: ID!) {
    revokeToken(id: $id)
  }
`);

async function signOut(): Promise<void> {
  await post("/auth/sign-out", {});
  // What was typed and not saved is not for the next person at this tab.
  sessionStorage.clear();
  location.assign("/");
}

export default function Account(): ReactNode {
  const { data, error } = useQuery(ACCOUNT);
  const [secret, setSecret] = useState<string>();
  if (!data?.me) return <Waiting error={error} />;
  async function changePassword(value: (name: string) => string): Promise<void> {
    await post("/auth/change-password", {
      currentPassword: value("current"),
      newPassword: value("new"),
      revokeOtherSessions: true,
    });
  }
  return (
    <>
      <div className="row apart">
        <PageHead title={data.me.name}>
          {data.me.email} · {labelOf(data.me.role)}
        </PageHead>
        <button onClick={() => void signOut()}>Sign out</button>
      </div>
      <div className="columns">
        <section className="card stack">
          <h2>API tokens</h2>
          <p className="quiet">A program that has a token can do whatever you can.</p>
          {data.tokens.map(({ id, name, createdAt }) => (
            <div key={id} className="row apart">
              <span>
                {name} <span className="quiet small">{timeOf(createdAt)}</span>
              </span>
              <ActionButton className="small danger" onClick={() => ask(REVOKE, { id })}>
                Revoke
              </ActionButton>
            </div>
          ))}
          <Form
            submit="Make a token"
            inRow
            onSubmit={async (value) => setSecret((await ask(CREATE, { name: value("name") })).createToken)}
          >
            <Input label="What it is for" name="name" required />
          </Form>
          {secret && <Secret label="Your token, shown this once" value={secret} />}
        </section>
        <section className="card stack">
          <h2>Password</h2>
          <Form submit="Change it" onSubmit={changePassword} done="Changed. You are signed out everywhere else.">
            <Input label="Current password" name="current" type="password" autoComplete="current-password" required />
            <Input
              label="New password"
              name="new"
              type="password"
              autoComplete="new-password"
              minLength={10}
              required
            />
          </Form>
        </section>
      </div>
    </>
  );
}
