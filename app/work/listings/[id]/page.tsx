"use client";
import { useParams, useSearchParams } from "next/navigation";
import { type ReactNode, useEffect } from "react";
import { ask } from "@/_lib/api";
import { useIsAdmin, useQuery } from "@/_lib/hooks";
import { counted, listingLink, searchLink, timeOf } from "@/_lib/words";
import { Form } from "@/_ui/forms/form";
import { ButtonLink, Link } from "@/_ui/links/nav-link";
import { Empty, Failure, Waiting } from "@/_ui/states";
import { LISTING, type Ontology, READ_AGAIN, READING, type ShownListing } from "./requests";
import { Review } from "./review";
import { Teach } from "./teach";
import "./pointing.css";

const POLL_MS = 700;

export default function ListingPage(): ReactNode {
  const { id } = useParams<{ id: string }>();
  const showing = useSearchParams().get("showing");
  const { data, error, mutate } = useQuery(LISTING, { id, showing });
  const isPending = data?.listingPage?.pending;
  useEffect(() => {
    const timer = isPending ? setInterval(() => void mutate(), POLL_MS) : undefined;
    return () => clearInterval(timer);
  }, [isPending, mutate]);
  if (!data) return <Waiting error={error} />;
  const shown = data.listingPage;
  if (!shown) return <Empty title="There is no such listing">Its collection may have been deleted.</Empty>;
  const { address, collection, ontology, readAt, importId, documentId, documentIds } = shown;
  return (
    <>
      <div>
        <h1 className="address">{address}</h1>
        <p className="quiet">
          In <Link href={searchLink({ collection: collection.slug })}>{collection.name}</Link>.{" "}
          {ontology && readAt && `Read as ${ontology}, ${timeOf(readAt)}. `}
          {importId && <Link href={`/work/imports/${importId}`}>Its import</Link>}
        </p>
      </div>
      {documentIds.length > 1 && (
        <nav className="tabs plain" aria-label="Pages of the listing">
          {documentIds.map((one, at) => (
            <Link
              key={one}
              href={listingLink(id, { showing: one })}
              aria-current={one === documentId ? "page" : undefined}
            >
              Page {at + 1}
            </Link>
          ))}
        </nav>
      )}
      {shown.pending ? (
        <output className="notice">The listing is being read…</output>
      ) : (
        <Workbench key={`${documentId} ${readAt}`} shown={shown} ontologies={data.ontologies} />
      )}
    </>
  );
}

function Workbench({ shown, ontologies }: { shown: ShownListing; ontologies: Ontology[] }): ReactNode {
  const parameters = useSearchParams();
  const isAdmin = useIsAdmin();
  const teach = isAdmin ? parameters.get("teach") : null;
  const { id, documentId: showing, failure } = shown;
  const ontology = ontologies.find(({ name }) => name === shown.ontology);
  const isRead = shown.ontology !== null && teach !== "new";
  // With the time in its key, an answer from before the last reading is not taken for this one.
  const asked = { id, showing, readAt: shown.readAt };
  const { data, error } = useQuery(READING, isRead ? asked : null, { revalidateOnFocus: false });
  const { reading, corrected = 0 } = data?.listingPage ?? {};
  if (teach === "new") return <Teach key="new" shown={shown} ontology={ontology} />;
  if (teach === "more" && ontology)
    return reading ? (
      <Teach key="more" shown={shown} ontology={ontology} improved={{ reading, corrected }} />
    ) : (
      <Waiting error={error} />
    );
  return (
    <>
      <Failure error={failure ?? error?.message} />
      {!isAdmin && !shown.ontology && (
        <p className="notice">An admin can teach Recto this page by pointing at its records.</p>
      )}
      {isAdmin && ontology && corrected > 0 && (
        <div className="notice row apart">
          <p>
            People have corrected {counted(corrected, "record")} of this page. {ontology.name} can learn from that.
          </p>
          <Link className="button small primary" href={listingLink(id, { showing, teach: "more" })}>
            Preview the improved ontology
          </Link>
        </div>
      )}
      <div className="row ends apart">
        {isAdmin && (
          <div className="row">
            {ontology && (
              <ButtonLink href={listingLink(id, { showing, teach: "more" })}>Point at what it missed</ButtonLink>
            )}
            <ButtonLink href={listingLink(id, { showing, teach: "new" })}>
              {shown.lesson ? "Change what was taught" : "Teach it a new ontology"}
            </ButtonLink>
          </div>
        )}
        <Form submit="Read it again" inRow onSubmit={(value) => ask(READ_AGAIN, { id, ontology: value("ontology") })}>
          <select
            name="ontology"
            className="inline"
            aria-label="The ontology to read it with"
            defaultValue={ontology?.name ?? ""}
            required
          >
            <option value="" disabled>
              Choose an ontology
            </option>
            {ontologies.map(({ name }) => (
              <option key={name}>{name}</option>
            ))}
          </select>
        </Form>
      </div>
      {isRead && !data && !error && <output className="quiet">Finding the records on the page…</output>}
      <Review shown={shown} reading={reading ?? undefined} recordId={parameters.get("showing")} />
    </>
  );
}
