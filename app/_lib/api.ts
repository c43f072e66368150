import type { TypedDocumentString } from "./generated/graphql";

export { graphql } from "./generated";

export type Operation<Data, Variables> = TypedDocumentString<Data, Variables>;

export class ApiError extends Error {
  readonly code: string;
  /** The argument that can mend it, if the library names one. */
  readonly argument: string | undefined;

  constructor(code: string, message: string, argument?: string) {
    super(message);
    this.code = code;
    this.argument = argument;
  }
}

/** Someone else has changed it since the version that was sent. */
export const isConflict = (error: unknown): error is ApiError => error instanceof ApiError && error.code === "CONFLICT";

interface ResponseBody {
  errors?: { message: string; extensions?: { code?: string; argument?: string } }[];
  /** Sign-in answers in a form of its own. */
  message?: string;
}

/** Posts to the library, and throws what it says is wrong. */
export async function post<Body>(
  address: string,
  body: Blob | object,
  headers: Record<string, string> = {},
): Promise<Body> {
  const isJson = !(body instanceof Blob);
  const response = await fetch(address, {
    method: "POST",
    body: isJson ? JSON.stringify(body) : body,
    headers: { "content-type": isJson ? "application/json" : "application/octet-stream", ...headers },
    cache: "no-store",
  }).catch(() =>
    Promise.reject(new ApiError("UNREACHABLE", "The library cannot be reached. Check your connection, and try again.")),
  );
  const answer: ResponseBody = await response.json().catch(() => ({}));
  const [error] = answer.errors ?? [];
  if (error || !response.ok)
    throw new ApiError(
      error?.extensions?.code ?? "FAILED",
      error?.message ?? answer.message ?? `The library answered with status ${response.status}.`,
      error?.extensions?.argument,
    );
  return answer as Body;
}

export async function ask<Data, Variables>(
  operation: Operation<Data, Variables>,
  variables?: Variables,
  { origin = "", headers }: { origin?: string; headers?: Record<string, string> } = {},
): Promise<Data> {
  return (await post<{ data: Data }>(`${origin}/graphql`, { query: operation.toString(), variables }, headers)).data;
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));
