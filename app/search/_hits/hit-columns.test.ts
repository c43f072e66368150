import { expect, test } from "vitest";
import { fieldsFrom } from "@/_lib/definitions.ts";
import { columnsOf } from "./hit-columns.ts";

const fields = fieldsFrom({ fieldDefinitions: [{ name: "Shelf", label: "Shelf", origin: "ADMIN" }] });
const record = (values) => ({
  fields: Object.entries(values).map(([name, text]) => ({ name, values: [{ text }] })),
});
const report = record({ creator: "Quill, Ada", date: "2004", Shelf: "B12" });
const car = record({ date: "1998", Year: "1998", Make: "Honda", Price: "4500" });
const otherCar = record({ Make: "Kia", Colour: "Red" });
const job = record({ Salary: "30000" });

function tableOf(records, isListingChosen = false) {
  const columns = columnsOf(records, fields, isListingChosen);
  return [columns.map(({ label }) => label), ...records.map((one) => columns.map(({ of }) => of(one)))];
}

test("reports mixed with listings keep their columns, and the listings' fields share one", () => {
  expect(tableOf([report, car, otherCar])).toEqual([
    ["Creators", "Date", "Details", "Shelf"],
    ["Quill, Ada", "2004", "", "B12"],
    ["", "1998", "Make: Honda · Price: 4500", ""],
    ["", "", "Make: Kia · Colour: Red", ""],
  ]);
});

test("only listings of one kind have a column for each field", () => {
  expect(tableOf([car, otherCar])[0]).toEqual(["Year", "Make", "Price", "Colour"]);
  expect(tableOf([car, otherCar, job])[0]).toEqual(["Date", "Details"]);
  expect(tableOf([otherCar, record({ Price: "900" })], true)[0]).toEqual(["Make", "Colour", "Price"]);
});
