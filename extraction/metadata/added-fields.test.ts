import { expect, test } from "vitest";
import { block, layout, page } from "../layout/testing/pages.ts";
import { parseTemplate } from "../templates/language/parse.ts";
import { printTemplate } from "../templates/language/print.ts";
import { extractionLine } from "../values/json-keys.ts";
import { extract } from "./extract.ts";

const cover = layout([
  page([
    block("Tides of the Lower Estuary", { top: 200, size: 22 }),
    block("Project TW-7; TW-9", { top: 400, size: 12 }),
    block("Shelf B12", { top: 500, size: 12 }),
  ]),
]);
const TEMPLATE = `<structdef>
  <field name="ProjectCode"><begin>startswith("Project")</begin><replace>^Project</replace><split>;</split></field>
  <field name="Shelf" trust="low"><begin>after(ProjectCode)</begin></field>
</structdef>`;

test.each([TEMPLATE, printTemplate(parseTemplate(TEMPLATE))])(
  "a template reads fields that are not built in",
  (template) => {
    const extraction = extract({ layout: cover, template });
    expect(extractionLine(extraction).fields).toEqual({ ProjectCode: ["TW-7", "TW-9"] });
    expect(extraction.values.ProjectCode[0].origin).toMatchObject({ page: 1, box: expect.any(Object) });
    expect(extraction.offered.Shelf).toMatchObject([{ text: "Shelf B12" }]);
  },
);
