import type { ReactNode } from "react";
import { PickFiles } from "@/_ui/forms/pick-files";
import type { Chosen } from "./chosen";

export function ChooseFiles({ onChosen }: { onChosen(files: Chosen[]): void }): ReactNode {
  const choose = (files: File[]): void =>
    onChosen(files.map((file) => ({ file, path: file.webkitRelativePath || file.name })));
  return (
    <div className="row">
      <PickFiles look="primary" multiple onPicked={choose}>
        Choose files
      </PickFiles>
      <PickFiles folder onPicked={choose}>
        Choose a folder
      </PickFiles>
    </div>
  );
}
