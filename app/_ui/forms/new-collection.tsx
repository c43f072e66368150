"use client";
import type { ReactNode } from "react";
import { ask, graphql } from "@/_lib/api";
import { Form } from "./form";
import { Input } from "./labelled";

const CREATE = graphql(`
  mutation CreateCollection($name: String!) {
    createCollection(input: { name: $name }) {
      slug
    }
  }
`);

export function NewCollection({ onCreated }: { onCreated?(slug: string): void }): ReactNode {
  async function create(name: string): Promise<void> {
    const { slug } = (await ask(CREATE, { name })).createCollection;
    onCreated?.(slug);
  }
  return (
    <Form submit="Create a collection" inRow onSubmit={(value) => create(value("name"))}>
      <Input label="Name of a new collection" name="name" placeholder="Technical reports" required />
    </Form>
  );
}
