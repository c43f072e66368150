import type { ChangeEvent, ReactNode } from "react";
import type { Chosen } from "./chosen";

export function ChooseFiles({ onChosen }: { onChosen(files: Chosen[]): void }): ReactNode {
  function choose({ target }: ChangeEvent<HTMLInputElement>): void {
    onChosen([...(target.files ?? [])].map((file) => ({ file, path: file.webkitRelativePath || file.name })));
    // So that the same choice can be made again.
    target.value = "";
  }
  return (
    <div className="row">
      <label className="button primary">
        Choose files
        <input className="unseen" type="file" multiple onChange={choose} />
      </label>
      <label className="button">
        Choose a folder
        <input className="unseen" type="file" {...{ webkitdirectory: "" }} onChange={choose} />
      </label>
    </div>
  );
}
