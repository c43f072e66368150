import { expect, test } from "vitest";
import { useLibrary } from "../../../e2e/testing/library.ts";
import { onBothDatabases } from "../../../e2e/testing/suites.ts";
import { createCollection } from "../collections/collections.ts";
import { visitor } from "../core/caller.ts";
import { createRecord } from "../records/create.ts";
import { textsOf, valuesOf } from "../records/model/draft.ts";
import { findProfile, worksOf } from "./profile.ts";

const orcid = "0000-0002-1825-0097";

onBothDatabases([], "a person's profile", (environment) => {
  const admin = useLibrary(environment);

  test("lists the works that the caller finds under all spellings, the newest first", async () => {
    for (const slug of ["open", "closed"]) await createCollection(admin, { slug, name: slug, public: slug === "open" });
    for (const [slug, date, name, value] of [
      ["open", "1990", "creator", { text: "Quill, Ada", agent: { kind: "person", orcid } }],
      ["open", "1995", "contributor", { text: "Quill, A.", role: "advisor" }],
      ["open", "2005", "creator", { text: "Brindle, Ada", agent: { kind: "person", orcid } }],
      ["open", "2006", "creator", { text: "Quill, Tam" }],
      ["closed", "2010", "creator", { text: "Quill, Ada Hidden" }],
    ]) {
      const fields = ["title", "date"].map((one) => ({ name: one, values: [{ text: date }] }));
      await createRecord(admin, slug, [...fields, { name, values: [value] }]);
    }
    const outsider = visitor(admin.library);
    const profile = await findProfile(outsider, "Quill, A.");
    expect(profile).toMatchObject({ name: "Brindle, Ada", id: orcid, kind: "person", workCount: 3, similar: [] });
    const works = await worksOf(outsider, profile, { offset: 0, limit: 9 });
    expect(works.map(({ record, roles }) => `${textsOf(valuesOf(record), "title")} ${roles}`)).toEqual([
      "2005 author",
      "1995 advisor",
      "1990 author",
    ]);
    expect(await findProfile(admin, "Quill, Ada")).toMatchObject({ name: "Quill, Ada Hidden", workCount: 4 });
    for (const [name, id] of [
      ["Nobody, Here"],
      [""],
      ["%"],
      ["Quill, Tam", "0000-0001-5109-3700"],
      ["Quill, Tam", "x"],
    ])
      expect(await findProfile(outsider, name, id)).toBeNull();
  });
});
