"use client";
import type { ReactNode } from "react";
import { post } from "@/_lib/api";
import { ActionButton, Form } from "@/_ui/forms/form";
import { Input } from "@/_ui/forms/labelled";

/** Only a path of our own, so that a link cannot send someone elsewhere once they have signed in. */
function nextPath(): string {
  const next = URL.parse(new URLSearchParams(location.search).get("next") ?? "/", location.origin);
  return next?.origin === location.origin ? next.href : "/";
}

export async function signIn(email: string, password: string): Promise<void> {
  await post("/auth/sign-in/email", { email, password });
  location.assign(nextPath());
}

async function withOpenId(): Promise<void> {
  const next = nextPath();
  const { url } = await post<{ url: string }>("/auth/sign-in/social", {
    provider: "openid",
    callbackURL: next,
    // A second try still leads to where they were going.
    errorCallbackURL: `${location.origin}/sign-in?${new URLSearchParams({ next })}`,
  });
  location.assign(url);
}

export function SignInForm({ openId }: { openId: boolean }): ReactNode {
  return (
    <>
      <Form submit="Sign in" onSubmit={(value) => signIn(value("email"), value("password"))}>
        <Input label="E-mail" name="email" type="email" autoComplete="username" required />
        <Input label="Password" name="password" type="password" autoComplete="current-password" required />
      </Form>
      {openId && <ActionButton onClick={withOpenId}>Sign in through your organisation</ActionButton>}
    </>
  );
}
