import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { ask, graphql } from "@/_lib/api";
import { useAction, useDroppedFiles, useIsAdmin, useQuery } from "@/_lib/hooks";
import { tabStore, useStore } from "@/_lib/store";
import { counted } from "@/_lib/words";
import { COLLECTION_NAMES, CollectionSelect } from "@/_ui/forms/collection-select";
import { Form } from "@/_ui/forms/form";
import { Check, Input, Select } from "@/_ui/forms/labelled";
import { NewCollection } from "@/_ui/forms/new-collection";
import { Failure, Waiting } from "@/_ui/states";
import { ChooseFiles } from "./choose-files";
import { type Chosen, droppedFiles } from "./chosen";
import { FolderOptions } from "./folder-options";
import { NO_CHOICES, sendFolders } from "./folders";

const ONTOLOGIES = graphql(`
  query OntologyNames {
    ontologies {
      name
    }
  }
`);
const START = graphql(`
  mutation StartImport($collection: String!, $ontology: String, $fetchFiles: Boolean) {
    startImport(collection: $collection, ontology: $ontology, fetchFiles: $fetchFiles) {
      id
    }
  }
`);
const ADD_URL = graphql(`
  mutation AddUrl($importId: ID!, $url: String!) {
    addUrl(importId: $importId, url: $url) {
      id
    }
  }
`);

/** Or else Back would choose the first collection again, which may be a public one. */
const lastChoice = tabStore<string>("import-into");

export function NewImport(): ReactNode {
  const router = useRouter();
  const isAdmin = useIsAdmin();
  const { run, error } = useAction();
  const collections = useQuery(COLLECTION_NAMES);
  const ontologies = useQuery(ONTOLOGIES).data?.ontologies;
  const [options, setOptions] = useState({ ontology: "", fetchFiles: false });
  const [choices, setChoices] = useState(NO_CHOICES);
  // Those that were dropped before there was a collection.
  const [waiting, setWaiting] = useState<Chosen[]>([]);
  const chosenSlug = useStore(lastChoice).collection;
  const slugs = collections.data?.collections.nodes.map(({ slug }) => slug) ?? [];
  const collection = slugs.find((slug) => slug === chosenSlug) ?? slugs[0];

  const start = async (slug: string): Promise<string> =>
    (await ask(START, { ...options, collection: slug, ontology: options.ontology || null })).startImport.id;
  async function fetchAddress(url: string): Promise<void> {
    const importId = await start(collection ?? "");
    await ask(ADD_URL, { importId, url });
    router.push(`/work/imports/${importId}`);
  }
  const upload = (files: Promise<Chosen[]> | Chosen[], slug = collection): void =>
    void run(async () => {
      const chosen = await files;
      setWaiting(slug ? [] : chosen);
      if (!slug || chosen.length === 0) return;
      const ids = await sendFolders(chosen, { ...choices, collection: slug }, start);
      if (ids.length === 1) router.push(`/work/imports/${ids[0]}`);
    });

  const isOver = useDroppedFiles((dropped) => upload(droppedFiles(dropped)));

  if (!collections.data) return <Waiting error={collections.error} />;
  if (!collection)
    return (
      <div className="card stack">
        {waiting.length > 0 && (
          <p className="notice" role="alert">
            {counted(waiting.length, "file")} {waiting.length === 1 ? "is" : "are"} waiting for a collection.{" "}
            {isAdmin ? "Name one, and the import begins." : "Drop the same again once there is one."}
          </p>
        )}
        <p>
          Records go into a collection.{" "}
          {isAdmin ? "Make the first one." : "Ask an admin for one that you may catalogue."}
        </p>
        {isAdmin && <NewCollection onCreated={(slug) => upload(waiting, slug)} />}
        {isAdmin && waiting.length > 0 && <FolderOptions choices={choices} onChange={setChoices} />}
      </div>
    );
  return (
    <div className="stack">
      <div className="row ends">
        <CollectionSelect value={collection} onChange={({ target }) => lastChoice.set("collection", target.value)} />
        <Select
          label="Read web listings as"
          value={options.ontology}
          onChange={({ target }) => setOptions({ ...options, ontology: target.value })}
        >
          <option value="">Whatever fits best</option>
          {ontologies?.map(({ name }) => (
            <option key={name}>{name}</option>
          ))}
        </Select>
      </div>
      <FolderOptions choices={choices} onChange={setChoices} />
      <div className={isOver ? "drop over" : "drop"}>
        <h2>Drop files or folders here</h2>
        <p className="quiet">
          PDFs, scans, office documents, EPUBs, texts, saved web pages, or a zip of them. Files that this collection
          already has are skipped.
        </p>
        <p className="quiet">
          Or a catalogue with its files: BibTeX, RIS, CSL-JSON, MARC, MODS, a spreadsheet, or an export from DSpace,
          EPrints or Zotero. You see a preview first.
        </p>
        <ChooseFiles onChosen={upload} />
      </div>
      <Failure error={error} />
      <Form submit="Fetch" inRow onSubmit={(value) => fetchAddress(value("url"))}>
        <Input label="Or the address of a listing or a PDF" name="url" type="url" placeholder="https://" required />
      </Form>
      <Check
        label="Also fetch the PDFs that a listing links to"
        checked={options.fetchFiles}
        onChange={({ target }) => setOptions({ ...options, fetchFiles: target.checked })}
      />
    </div>
  );
}
