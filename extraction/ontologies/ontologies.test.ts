import fc from "fast-check";
import { expect, test } from "vitest";
import { Evidence } from "../listings/fields/evidence.ts";
import { pageOfText } from "../listings/page/page.ts";
import { ProblemsError } from "../syntax/problem.ts";
import { compileOntology } from "./language/compile.ts";
import { cosine, ontologyVector, recordEstimate } from "./measure.ts";
import { shippedOntologies } from "./shipped.ts";

// From Figure 3 of Embley and Xu, "Locating and Reconfiguring Records in Unstructured Multiple-Record Web Documents" (2000).
const FIGURE_3 = String.raw`
Car [-> object];
Car [0:0.975:1] has Year [1:*];
Car [0:0.925:1] has Make [1:*];
Car [0:0.908:1] has Model [1:*];
Car [0:0.45:1] has Mileage [1:*];
Car [0:2.1:*] has Feature [1:*];
Car [0:0.8:1] has Price [1:*];
PhoneNr [1:*] is for Car [1:1.15:*];
Year matches [4]
  constant { extract "\d{2}"; context "\b'[4-9]\d\b"; substitute "^" -> "19" };
end;
Mileage matches [8]
  keyword "\bmiles\b", "\bmi\.", "\bmi\b", "\bmileage\b";
end;`;

const compile = (source) => compileOntology({ name: "test", source });
const found = (source, text) =>
  new Evidence(pageOfText(text), compile(source)).matches.map(({ field, value }) => `${field.name} ${value}`);

test("the paper's worked example measures 0.948, and is taken for 5.355 records", () => {
  const expected = ontologyVector(compile(FIGURE_3));
  const counted = [7, 6, 6, 3, 7, 6, 7];
  expect(cosine(expected, counted)).toBeCloseTo(0.948, 3);
  expect(recordEstimate(expected, counted)).toBeCloseTo(5.355, 2);
});

test("a value is extracted within its context, and then substituted", () => {
  expect(found(FIGURE_3, "a'97 Ford with 45 seats")).toEqual(["Year 1997"]);
});

test("overlaps follow the paper's rules: the nearer keyword, the longer match, the earlier match", () => {
  const source = String.raw`T [-> object]; T [0:1] has A [1]; T [0:1] has B [1];
    A matches constant { extract "\d+" }, { extract "x y" }; keyword "alpha"; end;
    B matches constant { extract "\d+" }, { extract "\d+ kg" }, { extract "y z" }; keyword "beta"; end;`;
  expect(found(source, "beta 1\nalpha 2\n3 kg\nx y z")).toEqual(["B 1", "A 2", "B 3 kg", "A x y"]);
});

test.each([
  ["Car [-> object];\nCar [0:1] has Year [1];\nYear matchs end;", /line 3, column 6.*Did you mean "matches"/],
  ["Car [-> object];\nCar [0:1] has Year [1];\nYaer matches end;", /line 3, column 1.*Did you mean "Year"/],
  ['Car [-> object];\nCar [0:1] has Year [1];\nYear matches constant { extract "(" }; end;', /line 3, column 3\d/],
  [
    'Car [-> object];\nCar [0:1] has Make [1];\nMake matches constant { lexicon "car-maks" }; end;',
    /Did you mean "car-makes"/,
  ],
  ["Car [-> object];\nCar [2:1] has Year [1];", /line 2, column 6.*must rise/],
  ["", /no object set of interest/],
])("a mistake is reported with its place: %s", (source, message) => {
  expect(() => compile(source)).toThrow(message);
});

test("curly quotes, a byte-order mark and Windows line ends change nothing", () => {
  const saved = `\uFEFF${FIGURE_3.replace(/"([^"]*)"/g, "“$1”").replaceAll("\n", "\r\n")}`;
  expect(found(saved, "a'97")).toEqual(["Year 1997"]);
});

test("any damage to an ontology gives a result or a located error", () => {
  const sources = shippedOntologies().map(({ source }) => source);
  const damaged = fc
    .tuple(fc.constantFrom(...sources), fc.nat(3000), fc.nat(40), fc.string())
    .map(([source, at, cut, text]) => source.slice(0, at) + text + source.slice(at + cut));
  const isLocated = (source) => {
    try {
      return compile(source).fields.length > 0;
    } catch (error) {
      return error instanceof ProblemsError && error.problems.every(({ line, column }) => line >= 1 && column >= 1);
    }
  };
  expect(fc.check(fc.property(damaged, isLocated), { seed: 1, numRuns: 150 }).counterexample).toBeNull();
});

test.each(["İzmir", "दिल्ली", "เชียงใหม่"])("a word list finds an entry whose letters carry marks: %s", (town) => {
  const source = `T [-> object]; T [0:1] has Town [1];
    Town matches constant { lexicon "towns" }; end;
    lexicon "towns" has "${town}";`;
  expect(found(source, `Flat in ${town}, 2 rooms`)).toEqual([`Town ${town}`]);
});
