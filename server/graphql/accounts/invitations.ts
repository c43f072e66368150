import { findInvitation } from "../../library/accounts/invitations.ts";
import { inviteByMail } from "../../library/mail/links.ts";
import {
  getOutbox,
  listInvitations,
  type Outbox,
  type PendingInvitation,
  revokeInvitation,
} from "../../library/mail/pending.ts";
import { builder, described, maybe, needed } from "../builder.ts";
import { byKey, connectionOf, pageArguments } from "../connections.ts";
import { RoleType } from "./people.ts";

const DeliveryType = builder.enumType("Delivery", {
  description:
    "How far a mail has got. The mail server has taken one that is SENT. One that is REFUSED is not tried again.",
  values: ["WAITING", "SENT", "REFUSED"] as const,
});

const InvitationType = builder.objectRef<PendingInvitation>("Invitation").implement({
  description: "A link with which one person can join. The link itself is not stored.",
  fields: (t) => ({
    id: t.exposeID("id", described("For `revokeInvitation`.")),
    role: t.expose("role", { type: RoleType, description: "The role that it gives." }),
    email: t.exposeString("email", maybe("Where it is mailed to. Null for a link that an admin passes on.")),
    label: t.exposeString("label", maybe("Whom such a link is for, if the admin has said.")),
    expiresAt: t.expose("expiresAt", { type: "DateTime", description: "When it stops working." }),
    delivery: t.field({
      type: DeliveryType,
      ...maybe("Null unless it goes by mail."),
      resolve({ email, letter }) {
        if (!letter) return email === null ? null : "SENT";
        return letter.dueAt ? "WAITING" : "REFUSED";
      },
    }),
    failure: t.string({ ...maybe("Why its mail has not gone."), resolve: ({ letter }) => letter?.failure }),
  }),
});

const OutboxType = builder.objectRef<Outbox>("Outbox").implement({
  description: "The mail that could not be sent, and that will be tried again.",
  fields: (t) => ({
    waiting: t.exposeInt("waiting", described("How many.")),
    failure: t.exposeString("failure", maybe("What the mail server, or the network, said of one.")),
  }),
});

builder.queryFields((t) => ({
  invitations: t.field({
    type: connectionOf(InvitationType),
    description: "Those that can still be used, newest first. For admins.",
    args: pageArguments,
    resolve: (_, args, { caller }) => byKey(args, (paging) => listInvitations(caller, paging)),
  }),
  invitedAddress: t.string({
    ...maybe("The address that a link was mailed to."),
    args: { token: t.arg.string(needed("The token in the link.")) },
    resolve: async (_, { token }, { caller }) => (await findInvitation(caller, token))?.email,
  }),
  outbox: t.field({
    type: OutboxType,
    description: "The mail that is held up. For admins.",
    resolve: (_, __, { caller }) => getOutbox(caller),
  }),
}));

builder.mutationFields((t) => ({
  inviteByMail: t.boolean({
    description: "Mails a link with which that address can join, and ends any earlier one of theirs. For admins.",
    args: { email: t.arg.string(needed("Their address.")), role: t.arg({ type: RoleType, ...needed("Their role.") }) },
    resolve: (_, { email, role }, { caller }) => inviteByMail(caller, email, role).then(() => true),
  }),
  revokeInvitation: t.boolean({
    description: "Ends an invitation that has not been used. For admins.",
    args: { id: t.arg.id(needed("The invitation.")) },
    resolve: (_, { id }, { caller }) => revokeInvitation(caller, id).then(() => true),
  }),
}));
