import type { ReactNode } from "react";
import { agentLink } from "@/_lib/words";
import { Link } from "@/_ui/links/nav-link";
import type { ShownValue } from "./load";

/** A person or a body, leading to their works. */
export function Name({ value: { text, role, agent, url } }: { value: ShownValue }): ReactNode {
  const about = [role !== "author" && role !== "contributor" && role, ...(agent?.affiliations ?? [])].filter(Boolean);
  return (
    <>
      <Link href={agentLink(text, agent?.orcid ?? agent?.ror)}>{text}</Link>
      {agent && url && <AgentId name={text} url={url} isPerson={agent.kind === "PERSON"} />}
      {about.length > 0 && <span className="quiet small"> ({about.join(", ")})</span>}
    </>
  );
}

export function AgentId({ name, url, isPerson }: { name: string; url: string; isPerson: boolean }): ReactNode {
  const registry = isPerson ? "ORCID" : "ROR";
  return (
    <>
      {" "}
      <a className="badge" href={url} aria-label={`${name} at ${registry}`}>
        {registry}
      </a>
    </>
  );
}

export function Byline({ creators }: { creators: ShownValue[] }): ReactNode {
  if (creators.length === 0) return null;
  return (
    <p className="prose plain">
      {creators.map((value, at) => (
        <span key={at}>
          {at > 0 && "; "}
          <Name value={value} />
        </span>
      ))}
    </p>
  );
}
