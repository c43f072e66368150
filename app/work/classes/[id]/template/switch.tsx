import type { ReactNode } from "react";
import { ask, graphql } from "@/_lib/api";
import { ActionButton } from "@/_ui/forms/form";

const SWITCH = graphql(`
  mutation SwitchTemplate($classId: ID!, $on: Boolean!) {
    switchTemplate(classId: $classId, on: $on) {
      id
    }
  }
`);

const QUESTIONS = {
  on: "Read the class again with its template?",
  off: "Read the class again without a template? It stays off until someone switches it on.",
};

export function TemplateSwitch({ classId, isOff }: { classId: string; isOff: boolean }): ReactNode {
  const to = isOff ? "on" : "off";
  return (
    <ActionButton className="small" confirm={QUESTIONS[to]} onClick={() => ask(SWITCH, { classId, on: isOff })}>
      Switch the template {to}
    </ActionButton>
  );
}
