import { uniq } from "es-toolkit";
import type { Metadata } from "next";
import { notFound } from "next/navigation";
import { cache, type ReactNode } from "react";
import { graphql } from "@/_lib/api";
import type { AgentPageQuery } from "@/_lib/generated/graphql";
import { askForPage, type PageProps, toSearchParams } from "@/_lib/server";
import { agentLink, capitalised, counted } from "@/_lib/words";
import { Shelf } from "@/_ui/documents/shelf";
import { Link } from "@/_ui/links/nav-link";
import { Pager } from "@/_ui/links/pager";

const AGENT = graphql(`
  query AgentPage($name: String!, $agentId: String, $after: String) {
    agent(name: $name, agentId: $agentId) {
      name
      kind
      agentId
      workCount
      spellings {
        text
      }
      similar {
        text
        agentId
        count
      }
      works(first: 56, after: $after) {
        nodes {
          roles
          record {
            ...Card
          }
        }
        pageInfo {
          ...Paging
        }
      }
    }
  }
`);

type Agent = NonNullable<AgentPageQuery["agent"]>;

const load = cache(async (query: string): Promise<Agent | undefined> => {
  const { name = "", id: agentId, after } = Object.fromEntries(new URLSearchParams(query));
  return (await askForPage(AGENT, { name, agentId, after })).agent ?? undefined;
});

export async function generateMetadata({ searchParams }: PageProps): Promise<Metadata> {
  return { title: (await load(String(toSearchParams(await searchParams))))?.name };
}

export default async function AgentPage({ searchParams }: PageProps): Promise<ReactNode> {
  const agent = (await load(String(toSearchParams(await searchParams)))) ?? notFound();
  const isPerson = agent.kind === "PERSON";
  const otherSpellings = uniq(agent.spellings.map(({ text }) => text)).filter((text) => text !== agent.name);
  const address = agent.agentId && `https://${isPerson ? "orcid" : "ror"}.org/${agent.agentId}`;
  const works = agent.works.nodes;
  const roles = uniq(works.flatMap((work) => work.roles)).toSorted(
    (one, other) => Number(other === "author") - Number(one === "author"),
  );
  return (
    <div className="stack loose">
      <section className="stack">
        <p className="eyebrow">{isPerson ? "Person" : "Body"}</p>
        <h1>{agent.name}</h1>
        {address && (
          <p>
            <a href={address}>{address}</a>
          </p>
        )}
        <p className="quiet">
          {agent.workCount > 0 ? counted(agent.workCount, "work") : "Several have this name"}
          {otherSpellings.length > 0 && `, some under ${otherSpellings.join("; ")}`}
        </p>
        <Similar names={agent.similar} />
      </section>
      {roles.map((role) => (
        <section key={role} className="stack">
          <h2>{capitalised(role)}</h2>
          <Shelf records={works.filter((work) => work.roles.includes(role)).map(({ record }) => record)} />
        </section>
      ))}
      <Pager paging={agent.works.pageInfo} />
    </div>
  );
}

function Similar({ names }: { names: Agent["similar"] }): ReactNode {
  if (names.length === 0) return null;
  return (
    <p className="small">
      <span className="quiet">Perhaps someone else: </span>
      {names.map(({ text, agentId, count }, at) => (
        <span key={at}>
          {at > 0 && "; "}
          <Link href={agentLink(text, agentId)}>{text}</Link>{" "}
          <span className="quiet">
            ({agentId && `${agentId}, `}
            {counted(count, "work")})
          </span>
        </span>
      ))}
    </p>
  );
}
