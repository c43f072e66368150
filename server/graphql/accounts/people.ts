import { InvitationKind, Role } from "../../generated/prisma/enums.ts";
import {
  acceptInvitation,
  findInvitation,
  invite,
  offerReset,
  recoverAdmin,
  resetPassword,
} from "../../library/accounts/invitations.ts";
import { findSelf, listPeople, updatePerson } from "../../library/accounts/people.ts";
import { createToken, listTokens, revokeToken } from "../../library/accounts/tokens.ts";
import { builder, withoutNulls, described, maybe, needed } from "../builder.ts";
import { byKey, connectionOf, pageArguments } from "../connections.ts";

export const RoleType = builder.enumType(Role, {
  name: "Role",
  description: "A member reads. A cataloguer also imports, edits and reviews. An admin also manages everything else.",
});
const KindType = builder.enumType(InvitationKind, {
  name: "LinkKind",
  description: "What a link that works once is for.",
});

const PersonType = builder.prismaObject("User", {
  name: "Person",
  description: "Someone who can sign in.",
  fields: (t) => ({
    id: t.exposeID("id", described("Permanent.")),
    name: t.exposeString("name", described("As history shows it.")),
    email: t.exposeString("email", described("What they sign in with.")),
    role: t.expose("role", { type: RoleType, description: "What they may do." }),
    disabled: t.exposeBoolean("disabled", described("Neither their password nor their tokens work.")),
  }),
});

const TokenType = builder.prismaObject("ApiToken", {
  description: "A secret with which a program acts as its maker.",
  fields: (t) => ({
    id: t.exposeID("id", described("For `revokeToken`.")),
    name: t.exposeString("name", described("What it is for.")),
    createdAt: t.expose("createdAt", { type: "DateTime", description: "When it was made." }),
  }),
});

const link = builder.args((t) => ({ token: t.string(needed("The token in the link.")) }));
const password = builder.args((t) => ({ password: t.string(needed("At least 10 characters.")) }));
const person = builder.args((t) => ({ id: t.id(needed("The person.")) }));

builder.queryFields((t) => ({
  me: t.field({ type: PersonType, ...maybe("Who is signed in."), resolve: (_, __, { caller }) => findSelf(caller) }),
  people: t.field({
    type: connectionOf(PersonType),
    description: "Oldest first. For admins.",
    args: pageArguments,
    resolve: (_, args, { caller }) => byKey(args, (paging) => listPeople(caller, paging)),
  }),
  tokens: t.field({
    type: [TokenType],
    description: "The caller's own API tokens. For members.",
    resolve: (_, __, { caller }) => listTokens(caller),
  }),
  link: t.field({
    type: KindType,
    ...maybe("What a link is for. Null once it is used or has expired."),
    args: link,
    resolve: async (_, { token }, { caller }) => (await findInvitation(caller, token))?.kind,
  }),
}));

builder.mutationFields((t) => ({
  invite: t.string({
    description: "A link with which one person can join, within a week. For admins.",
    args: {
      role: t.arg({ type: RoleType, ...needed("Their role.") }),
      label: t.arg.string(described("Whom it is for. Only `invitations` shows this.")),
    },
    resolve: async (_, { role, label }, { caller, origin }) => origin + (await invite(caller, role, label ?? "")),
  }),
  offerReset: t.string({
    description: "A link with which a person can set a new password. For admins.",
    args: person,
    resolve: async (_, { id }, { caller, origin }) => origin + (await offerReset(caller, id)),
  }),
  recoverAdmin: t.string({
    description:
      "Makes an enabled admin of an address, and gives the path of a link that sets their password or creates them. For admins.",
    args: { email: t.arg.string(needed("Their address.")) },
    resolve: (_, { email }, { caller }) => recoverAdmin(caller, email),
  }),
  join: t.field({
    type: PersonType,
    description: "Uses a set-up or invitation link. Sign in afterwards.",
    args: {
      ...link,
      ...password,
      name: t.arg.string(needed("Your name.")),
      email: t.arg.string(needed("Your address.")),
      libraryName: t.arg.string(described("At set-up: the library's name.")),
      oaiName: t.arg.string(described("At set-up: the domain name in OAI identifiers, which never changes.")),
    },
    resolve: (_, args, { caller }) => acceptInvitation(caller, withoutNulls(args)),
  }),
  resetPassword: t.field({
    type: PersonType,
    description: "Uses a reset link, and signs that person out everywhere.",
    args: { ...link, ...password },
    resolve: (_, args, { caller }) => resetPassword(caller, args.token, args.password),
  }),
  updatePerson: t.field({
    type: PersonType,
    description: "Changes a role, or disables someone, but never the last admin. For admins.",
    args: {
      ...person,
      role: t.arg({ type: RoleType, description: "Their new role." }),
      disabled: t.arg.boolean(described("Whether they are shut out.")),
    },
    resolve: (_, { id, ...change }, { caller }) => updatePerson(caller, id, withoutNulls(change)),
  }),
  createToken: t.string({
    description: "Makes an API token, and gives its secret this once. For members.",
    args: { name: t.arg.string(needed("What it is for.")) },
    resolve: async (_, { name }, { caller }) => (await createToken(caller, name)).secret,
  }),
  revokeToken: t.boolean({
    description: "Ends one of the caller's tokens. For members.",
    args: { id: t.arg.id(needed("The token.")) },
    resolve: (_, { id }, { caller }) => revokeToken(caller, id).then(() => true),
  }),
}));
