"use client";
import type { ReactNode } from "react";
import { post } from "@/_lib/api";
import { Form } from "@/_ui/forms/form";
import { Input } from "@/_ui/forms/labelled";

export function ForgotForm(): ReactNode {
  return (
    <Form
      submit="Mail me a link"
      done="If that address has an account here, a link is on its way. It works for an hour."
      onSubmit={(value) => post("/auth/forgot-password", { email: value("email") })}
    >
      <Input label="E-mail" name="email" type="email" autoComplete="username" required />
    </Form>
  );
}
