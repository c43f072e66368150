import { headers } from "next/headers";
import { cache } from "react";
import { ask, graphql, type Operation } from "./api";
import { FIELD_DEFINITIONS, type Fields, fieldsFrom } from "./definitions";
import type { FieldDefinitionsQuery, ViewerQuery } from "./generated/graphql";

const PASSED_ON = ["cookie", "x-recto-origin", "x-recto-page-key"];

/** Asks the API while a page is rendered, as that page's visitor. */
export async function askForPage<Data, Variables>(
  operation: Operation<Data, Variables>,
  variables?: Variables,
): Promise<Data> {
  const incoming = await headers();
  const passed = Object.fromEntries(PASSED_ON.map((name) => [name, incoming.get(name) ?? ""]));
  return ask(operation, variables, { origin: incoming.get("x-recto-api") ?? "", headers: passed });
}

const VIEWER = graphql(`
  query Viewer {
    me {
      role
      catalogues
    }
    library {
      name
      needsSetup
      openId
      sendsMail
    }
    appearance {
      ...Look
    }
    ownPages {
      slug
      title
    }
  }
`);

export const viewer = cache((): Promise<ViewerQuery> => askForPage(VIEWER));

export const fieldDefinitions = cache((): Promise<FieldDefinitionsQuery> => askForPage(FIELD_DEFINITIONS));
export const libraryFields = async (): Promise<Fields> => fieldsFrom(await fieldDefinitions());

type SearchParams = Record<string, string | string[] | undefined>;

export interface PageProps<Name extends string = never> {
  params: Promise<Record<Name, string>>;
  searchParams: Promise<SearchParams>;
}

export function toSearchParams(parameters: SearchParams): URLSearchParams {
  return new URLSearchParams(
    Object.entries(parameters).flatMap(([name, values]) => [values ?? []].flat().map((value) => [name, value])),
  );
}
