import { Right } from "../../generated/prisma/enums.ts";
import {
  audienceOf,
  grantsIn,
  type HeldGrant,
  previewAccess,
  setAccess,
} from "../../library/access/collection-access.ts";
import type { Effect } from "../../library/access/effects.ts";
import {
  createGroup,
  deleteGroup,
  findPeople,
  listGroups,
  previewGroup,
  updateGroup,
  type WholeGroup,
} from "../../library/access/groups.ts";
import { rightsOf } from "../../library/access/rights.ts";
import { cataloguesSomewhere, rightIn } from "../../library/access/rules.ts";
import { builder, withoutNulls, described, maybe, needed } from "../builder.ts";
import { limitOf, pageArguments } from "../connections.ts";
import { CollectionType } from "../library/collections.ts";

const RightType = builder.enumType(Right, {
  name: "Right",
  description: "What someone may do in a collection. A depositor also reads, and a cataloguer does both.",
});

const AudienceType = builder.enumType("Audience", {
  description: "Who reads a collection.",
  values: {
    PUBLIC: described("Anyone."),
    SIGNED_IN: described("Everyone who is signed in."),
    NAMED: described("Admins, and the people and groups that it names."),
  },
});

const GrantType = builder.objectRef<HeldGrant>("Grant").implement({
  description: "The right of one person or one group in a collection.",
  fields: (t) => ({
    right: t.expose("right", { type: RightType, description: "What it allows." }),
    personId: t.exposeID("userId", maybe("Null for a group.")),
    groupId: t.exposeID("groupId", maybe("Null for a person.")),
    name: t.string({
      description: "That of the person or the group.",
      resolve: ({ user, group }) => (user ?? group)!.name,
    }),
    email: t.string({ ...maybe("That of the person."), resolve: ({ user }) => user?.email }),
  }),
});

const MemberType = builder.objectRef<WholeGroup["members"][number]>("GroupMember").implement({
  description: "A person in a group.",
  fields: (t) => ({
    person: t.prismaField({ type: "User", description: "Who.", resolve: (_query, { user }) => user }),
    byClaim: t.exposeBoolean(
      "byClaim",
      described("They came by the OpenID claim, and leave at their first sign-in without it."),
    ),
  }),
});

const GroupRightType = builder.objectRef<WholeGroup["grants"][number]>("GroupRight").implement({
  description: "What a group may do in one collection.",
  fields: (t) => ({
    collection: t.expose("collection", { type: CollectionType, description: "Where." }),
    right: t.expose("right", { type: RightType, description: "What." }),
  }),
});

const GroupType = builder.objectRef<WholeGroup>("Group").implement({
  description: "People whom collections can name together.",
  fields: (t) => ({
    id: t.exposeID("id", described("Permanent.")),
    name: t.exposeString("name", described("No other group has it.")),
    claimValue: t.exposeString(
      "claimValue",
      maybe("Whoever signs in by OpenID with this in their groups claim joins it."),
    ),
    members: t.expose("members", { type: [MemberType], description: "By name." }),
    rights: t.expose("grants", { type: [GroupRightType], description: "In the collections that name it." }),
  }),
});

const EffectType = builder.objectRef<Effect>("AccessEffect").implement({
  description: "Those whose right in one collection would change in the same way.",
  fields: (t) => ({
    collection: t.exposeString("collection", described("Its name.")),
    visitors: t.exposeBoolean("visitors", described("It is about those who are not signed in.")),
    names: t.exposeStringList("names", described("The people, without any who are disabled.")),
    before: t.expose("before", { type: RightType, ...maybe("Null if they cannot see it now.") }),
    after: t.expose("after", { type: RightType, ...maybe("Null if they would not see it.") }),
  }),
});

builder.prismaObjectFields("Collection", (t) => ({
  audience: t.field({ type: AudienceType, description: "Who reads it.", resolve: audienceOf }),
  openToDeposits: t.exposeBoolean("openToDeposits", described("Whether everyone who is signed in may deposit in it.")),
  right: t.field({
    type: RightType,
    ...maybe("The most that you may do in it."),
    resolve: (collection, _, { caller }) => rightIn(caller, collection),
  }),
  grants: t.field({
    type: [GrantType],
    description: "The people and groups that it names. For admins.",
    resolve: ({ id }, _, { caller }) => grantsIn(caller, id),
  }),
}));

builder.prismaObjectField("User", "catalogues", (t) =>
  t.boolean({
    description: "Whether they catalogue any collection, by their role or by name, and so have the workbench.",
    async resolve(person, _, { caller }) {
      const rights = person.id === caller.userId ? caller.rights : await rightsOf(caller.library.db, person);
      return cataloguesSomewhere({ role: person.role, rights });
    },
  }),
);

const GrantInput = builder.inputType("GrantInput", {
  description: "A right for a person or a group. Give one of the two.",
  fields: (t) => ({
    personId: t.id(described("The person.")),
    groupId: t.id(described("The group.")),
    right: t.field({ type: RightType, ...needed("What they may do.") }),
  }),
});

const AccessInput = builder.inputType("AccessInput", {
  description: "Who may use a collection. What is left out stays as it is.",
  fields: (t) => ({
    audience: t.field({ type: AudienceType, description: "Who reads it." }),
    openToDeposits: t.boolean(described("Whether everyone who is signed in may deposit. Not with NAMED.")),
    grants: t.field({ type: [GrantInput], description: "All the people and groups that it names." }),
  }),
});

const GroupInput = builder.inputType("GroupInput", {
  description: "A change to a group. What is left out stays as it is.",
  fields: (t) => ({
    name: t.string(described("Needed for a new group.")),
    claimValue: t.string(described("Empty to follow no claim. A new value removes those who came by the old one.")),
    add: t.idList(described("People who join.")),
    remove: t.idList(described("People who leave.")),
  }),
});

const access = builder.args((t) => ({
  slug: t.string(needed("The collection.")),
  input: t.field({ type: AccessInput, ...needed("What changes.") }),
}));
const group = builder.args((t) => ({ id: t.id(needed("The group.")) }));
const change = builder.args((t) => ({ input: t.field({ type: GroupInput, ...needed("What changes.") }) }));

builder.queryFields((t) => ({
  groups: t.field({
    type: [GroupType],
    description: "By name. For admins.",
    resolve: (_, __, { caller }) => listGroups(caller),
  }),
  findPeople: t.prismaField({
    type: ["User"],
    description: "People who are not disabled, by name. For admins.",
    args: { words: t.arg.string(needed("A part of their name or address.")), first: pageArguments.first },
    resolve: (_query, _, { words, first }, { caller }) => findPeople(caller, words, limitOf(first)),
  }),
  previewAccess: t.field({
    type: [EffectType],
    description: "Who would gain or lose what by `setAccess`. For admins.",
    args: access,
    resolve: (_, { slug, input }, { caller }) => previewAccess(caller, slug, withoutNulls(input)),
  }),
  previewGroup: t.field({
    type: [EffectType],
    description: "Who would gain or lose what by `updateGroup` or `deleteGroup`. For admins.",
    args: { ...group, input: t.arg({ type: GroupInput, description: "The change. Left out, the group's deletion." }) },
    resolve: (_, { id, input }, { caller }) => previewGroup(caller, id, input ? withoutNulls(input) : undefined),
  }),
}));

builder.mutationFields((t) => ({
  setAccess: t.field({
    type: CollectionType,
    description: "Says who may use a collection. It holds from the next request. For admins.",
    args: {
      ...access,
      version: t.arg.int(described("The version that you saw. If the collection has moved on, the error is CONFLICT.")),
    },
    resolve: (_, { slug, input, version }, { caller }) =>
      setAccess(caller, slug, withoutNulls(input), version ?? undefined),
  }),
  createGroup: t.field({
    type: GroupType,
    description: "Makes a group. For admins.",
    args: change,
    resolve: (_, { input }, { caller }) => createGroup(caller, withoutNulls(input)),
  }),
  updateGroup: t.field({
    type: GroupType,
    description: "Changes a group's name, claim or members. For admins.",
    args: { ...group, ...change },
    resolve: (_, { id, input }, { caller }) => updateGroup(caller, id, withoutNulls(input)),
  }),
  deleteGroup: t.boolean({
    description: "Deletes a group, with the rights that it gave. For admins.",
    args: group,
    resolve: (_, { id }, { caller }) => deleteGroup(caller, id).then(() => true),
  }),
}));
