"use client";
import { useRouter, useSearchParams } from "next/navigation";
import type { ReactNode } from "react";
import { ask, graphql, isConflict } from "@/_lib/api";
import { useQuery } from "@/_lib/hooks";
import { tabStore, useStore } from "@/_lib/store";
import { labelOf, slugOf } from "@/_lib/words";
import { ActionButton, Form } from "@/_ui/forms/form";
import { Input } from "@/_ui/forms/labelled";
import { NotSavedYet } from "@/_ui/forms/unsaved";
import { Link } from "@/_ui/links/nav-link";
import { Markdown } from "@/_ui/markdown";
import { Waiting } from "@/_ui/states";
import { MarkdownBox } from "../markdown-box";

const PAGE = graphql(`
  query PageToWrite($slug: String!) {
    ownPage(slug: $slug) {
      title
      text
      version
    }
  }
`);
const SAVE = graphql(`
  mutation SaveOwnPage($slug: String!, $title: String!, $text: String!, $version: String) {
    saveOwnPage(slug: $slug, title: $title, text: $text, version: $version) {
      slug
    }
  }
`);
const REMOVE = graphql(`
  mutation RemoveOwnPage($slug: String!, $version: String!) {
    removeOwnPage(slug: $slug, version: $version)
  }
`);

interface UnsavedPage {
  title: string;
  text: string;
  /** That which was shown when the typing began. A new page has none. */
  version?: string;
  /** It follows a new page's title until it is typed itself. */
  slug?: string;
  wasRefused?: true;
}

/** By the page's slug, which for a new one is empty. */
const DRAFTS = tabStore<UnsavedPage>("own pages");

export default function WritePage(): ReactNode {
  const router = useRouter();
  const named = useSearchParams().get("page") ?? "";
  const { data, error, mutate } = useQuery(PAGE, { slug: named });
  const draft = useStore(DRAFTS)[named];
  if (!data) return <Waiting error={error} />;
  const saved = data.ownPage;
  const shown: UnsavedPage = draft ?? saved ?? { title: labelOf(named), text: "" };
  const { title, text, version } = shown;
  const slug = named || (shown.slug ?? slugOf(title));
  const change = (changes: Partial<UnsavedPage>): void =>
    DRAFTS.set(named, { ...(DRAFTS.all()[named] ?? shown), ...changes });

  function leaveFor(address: string): void {
    DRAFTS.set(named, undefined);
    router.push(address);
    // The links to the pages stand in the layout.
    router.refresh();
  }
  async function save(): Promise<void> {
    try {
      await ask(SAVE, { slug, title, text, version });
    } catch (cause) {
      if (!(named && isConflict(cause))) throw cause;
      change({ version: (await mutate())?.ownPage?.version, wasRefused: true });
      throw new Error(`${cause.message} Save again to put yours in its place.`, { cause });
    }
    await mutate();
    leaveFor(`/pages/${slug}`);
  }
  return (
    <>
      <div className="row apart">
        <h1>{saved ? "Edit a page" : "Add a page"}</h1>
        <Link href="/admin/appearance">All pages</Link>
      </div>
      <div className="columns">
        <section className="card stack">
          <Form submit={saved ? "Save" : "Publish"} onSubmit={save}>
            <Input label="Title" value={title} onChange={({ target }) => change({ title: target.value })} required />
            <Input
              label="Address"
              hint={`/pages/${slug}`}
              value={slug}
              onChange={({ target }) => change({ slug: target.value })}
              readOnly={named !== ""}
              required
            />
            <MarkdownBox
              label="Text"
              text={text}
              onChange={(typed) => change({ text: typed })}
              theirs={shown.wasRefused && saved ? `${saved.title}\n\n${saved.text}` : undefined}
            />
          </Form>
          {draft && <NotSavedYet onDiscard={() => DRAFTS.set(named, undefined)} />}
          {saved && (
            <div>
              <ActionButton
                className="small danger"
                confirm={`Remove “${saved.title}” for good?`}
                onClick={async () => {
                  await ask(REMOVE, { slug, version: version ?? saved.version });
                  leaveFor("/admin/appearance");
                }}
              >
                Remove the page
              </ActionButton>
            </div>
          )}
        </section>
        <section className="stack" aria-label="Preview">
          <p className="eyebrow">Preview</p>
          {title && <h2>{title}</h2>}
          <Markdown text={text} />
        </section>
      </div>
    </>
  );
}
