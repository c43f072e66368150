import type { ReactNode } from "react";
import { Check } from "@/_ui/forms/labelled";
import type { FolderChoices } from "./folders";

const CHOICES: Record<keyof FolderChoices, [label: string, hint: string]> = {
  attachments: [
    "Keep other files as attachments",
    "Data, pictures and code join the document of the same name, or the only one in their folder. Only people who are signed in can have them.",
  ],
  folderRecords: [
    "Make one record of each folder",
    "The likeliest file is the main one. The others are kept with it, for people who are signed in.",
  ],
  topFolders: [
    "Turn top folders into collections",
    "New collections are private. Files that are in no such folder go into the chosen collection.",
  ],
};

interface Props {
  choices: FolderChoices;
  onChange(choices: FolderChoices): void;
}

export function FolderOptions({ choices, onChange }: Props): ReactNode {
  const names = Object.keys(CHOICES) as (keyof FolderChoices)[];
  return (
    <fieldset className="stack tight">
      <legend className="unseen">Folders</legend>
      {names.map((name) => {
        const isImplied = name === "attachments" && choices.folderRecords;
        const isOn = choices[name] || isImplied;
        return (
          <div key={name}>
            <Check
              label={CHOICES[name][0]}
              checked={isOn}
              disabled={isImplied}
              onChange={({ target }) => onChange({ ...choices, [name]: target.checked })}
            />
            {isOn && !isImplied && <p className="quiet small">{CHOICES[name][1]}</p>}
          </div>
        );
      })}
    </fieldset>
  );
}
