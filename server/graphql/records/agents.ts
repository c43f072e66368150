import { type AgentWork, findProfile, type Profile, worksOf } from "../../library/agents/profile.ts";
import type { Spelling } from "../../library/agents/spellings.ts";
import { builder, described, maybe, needed } from "../builder.ts";
import { byPlace, connectionOf, pageArguments } from "../connections.ts";
import { AgentKindType } from "./qualifiers.ts";
import { RecordType } from "./records.ts";

const SpellingType = builder.objectRef<Spelling>("Spelling").implement({
  description: "A name as some records have it.",
  fields: (t) => ({
    text: t.exposeString("text", described("In house form.")),
    agentId: t.exposeString("id", maybe("The ORCID iD or ROR id that those records give it.")),
    count: t.exposeInt("count", described("How many of them you find.")),
  }),
});

const AgentWorkType = builder.objectRef<AgentWork>("AgentWork").implement({
  description: "A work of a person or a body.",
  fields: (t) => ({
    record: t.expose("record", { type: RecordType, description: "Its record." }),
    roles: t.exposeStringList("roles", described("What they did for it.")),
  }),
});

const ProfileType = builder.objectRef<Profile>("AgentProfile").implement({
  description: "A person or a body, as the records that you find have them.",
  fields: (t) => ({
    name: t.exposeString("name", described("The fullest of their spellings.")),
    kind: t.expose("kind", { type: AgentKindType, description: "A person or a body." }),
    agentId: t.exposeString("id", maybe("A person's ORCID iD, or a body's ROR id.")),
    spellings: t.expose("own", { type: [SpellingType], description: "Those under which their works are listed." }),
    similar: t.expose("similar", {
      type: [SpellingType],
      description: "Names that may be theirs, and may as well be someone else's. Those works are not listed.",
    }),
    workCount: t.exposeInt("workCount", described("How many works they have.")),
    works: t.field({
      type: connectionOf(AgentWorkType),
      description: "Those that name them as a creator or a contributor, the newest first.",
      args: pageArguments,
      resolve: (profile, args, { caller }) => byPlace(args, (stretch) => worksOf(caller, profile, stretch)),
    }),
  }),
});

builder.queryField("agent", (t) =>
  t.field({
    type: ProfileType,
    ...maybe("A person or a body, with their works under all spellings."),
    complexity: { field: 500 },
    args: {
      name: t.arg.string(needed("Any of their spellings, in house form.")),
      agentId: t.arg.string(described("Their ORCID iD or ROR id, which tells namesakes apart.")),
    },
    resolve: (_, { name, agentId }, { caller }) => findProfile(caller, name, agentId ?? undefined),
  }),
);
