import { expect, test } from "vitest";
import { effectsBetween } from "./effects.ts";

// The people are made up.
const PEOPLE = [
  { id: "ada", name: "Ada", role: "MEMBER" },
  { id: "ivo", name: "Ivo", role: "CATALOGUER" },
  { id: "osric", name: "Osric", role: "MEMBER" },
  { id: "wren", name: "Wren", role: "ADMIN" },
];
const arranged = (flags, grants = [], members = []) => ({
  collections: [
    { id: "hr", name: "HR", deleted: false, public: false, restricted: false, openToDeposits: false, ...flags },
  ],
  grants: grants.map((grant) => ({ collectionId: "hr", userId: null, groupId: null, ...grant })),
  memberships: members.map((userId) => ({ groupId: "staff", userId })),
});
const told = (before, after) =>
  effectsBetween(before, after, PEOPLE).map(
    (one) => `${one.visitors ? "Visitors" : one.names}: ${one.before} > ${one.after}`,
  );

test("naming people takes a collection from visitors, members and cataloguers, and not from admins", () => {
  expect(
    told(arranged({ public: true }), arranged({ restricted: true }, [{ userId: "ada", right: "CATALOGUER" }])),
  ).toEqual(["Visitors: READER > null", "Ivo: CATALOGUER > null", "Osric: READER > null", "Ada: READER > CATALOGUER"]);
});

test("leaving a group costs only what nothing else gives", () => {
  const grants = [
    { groupId: "staff", right: "DEPOSITOR" },
    { userId: "ada", right: "CATALOGUER" },
    { userId: "ivo", right: "READER" },
  ];
  expect(
    told(arranged({ restricted: true }, grants, ["ada", "ivo", "osric"]), arranged({ restricted: true }, grants)),
  ).toEqual(["Ivo: DEPOSITOR > READER", "Osric: DEPOSITOR > null"]);
});

test("opening deposits makes depositors of members, and of no visitor", () => {
  expect(told(arranged({ public: true }), arranged({ public: true, openToDeposits: true }))).toEqual([
    "Ada,Osric: READER > DEPOSITOR",
  ]);
});
