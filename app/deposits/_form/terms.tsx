import type { ReactNode } from "react";
import { useFields } from "@/_lib/use-fields";
import { Box } from "./boxes";
import type { Deposit, Destination } from "./requests";
import { COLLECTION, EMBARGO, type Typing } from "./typing";

/** By the code of a licence, without its version. */
const ALLOWS: Partial<Record<string, string>> = {
  "CC-BY": "anyone may share and adapt it, with credit",
  "CC-BY-SA": "share and adapt, with credit, on the same terms",
  "CC-BY-ND": "share it unchanged, with credit",
  "CC-BY-NC": "share and adapt, with credit, not commercially",
  "CC-BY-NC-SA": "not commercially, with credit, on the same terms",
  "CC-BY-NC-ND": "share it unchanged, with credit, not commercially",
  CC0: "anyone may do anything with it",
  "CC-PDM": "it is free of copyright already",
  InC: "reuse needs permission",
};

interface TermsProps {
  deposit: Deposit;
  typing: Typing;
  /** Where else it may go. */
  destinations: Destination[];
}

/** Who may have the work, and what they may do with it. */
export function Terms({ deposit, typing, destinations }: TermsProps): ReactNode {
  const licences = useFields()
    .of("licence")
    .choices.filter(({ superseded, value }) => !superseded || value === typing.textOf("licence"))
    .map(({ value, label }) => {
      const allows = ALLOWS[value.replace(/-[\d.]+$/, "")];
      return { value, label: allows ? `${label}: ${allows}` : label };
    });
  return (
    <>
      {destinations.some(({ slug }) => slug !== deposit.collection?.slug) && (
        <Box
          typing={typing}
          name={COLLECTION}
          label="Collection"
          choices={destinations.map(({ slug, name }) => ({ value: slug, label: name }))}
        />
      )}
      <Box
        typing={typing}
        name="licence"
        label="Licence"
        hint="It says what readers may do with the work. If a publisher holds the rights, follow your agreement with them."
        choices={licences}
      />
      <Box
        typing={typing}
        name={EMBARGO}
        label="Embargo until"
        hint="Leave it empty for none. Until that day the description can be found, but only the collection’s signed-in readers can open the files."
        isDay
      />
    </>
  );
}
