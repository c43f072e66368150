import { type ReactNode, useState } from "react";
import { Form } from "@/_ui/forms/form";
import { Input } from "@/_ui/forms/labelled";

interface NameFormProps {
  label: string;
  submit: string;
  suggested?: string;
  onSubmit(name: string): Promise<unknown>;
}

/** Asks for the name of a list or a saved search. Its box is emptied once the name has been taken. */
export function NameForm({ label, submit, suggested = "", onSubmit }: NameFormProps): ReactNode {
  const [name, setName] = useState(suggested);
  async function send(): Promise<void> {
    await onSubmit(name);
    setName("");
  }
  return (
    <Form submit={submit} inRow onSubmit={send}>
      <Input label={label} value={name} onChange={({ target }) => setName(target.value)} autoComplete="off" required />
    </Form>
  );
}
