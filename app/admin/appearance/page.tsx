"use client";
import type { ReactNode } from "react";
import { graphql } from "@/_lib/api";
import { useQuery } from "@/_lib/hooks";
import { ButtonLink, Link } from "@/_ui/links/nav-link";
import { Waiting } from "@/_ui/states";
import { LookForm } from "./look-form";

const SAVED = graphql(`
  query SavedAppearance {
    library {
      name
    }
    appearance {
      ...Look
      accent
      homeText
      version
    }
    ownPages {
      slug
      title
    }
  }
`);

export default function Appearance(): ReactNode {
  const { data, error, mutate } = useQuery(SAVED);
  if (!data) return <Waiting error={error} />;
  return (
    <>
      <h1>Appearance</h1>
      <LookForm {...data} reload={() => mutate()} />
      <section className="card stack">
        <h2>Pages</h2>
        <p className="quiet">
          Say what the library is, and what its policies are. Anyone can read these, and every page links to them.
        </p>
        {data.ownPages.map(({ slug, title }) => (
          <p key={slug} className="row">
            <Link className="grow" href={`/pages/${slug}`}>
              {title}
            </Link>
            <Link className="button small" href={`/admin/appearance/write?page=${slug}`} aria-label={`Edit ${title}`}>
              Edit
            </Link>
          </p>
        ))}
        <p className="row">
          {!data.ownPages.some(({ slug }) => slug === "about") && (
            <ButtonLink href="/admin/appearance/write?page=about">Write the About page</ButtonLink>
          )}
          <ButtonLink href="/admin/appearance/write">Add a page</ButtonLink>
        </p>
      </section>
    </>
  );
}
