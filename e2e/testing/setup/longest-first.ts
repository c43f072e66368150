import { BaseSequencer, type TestSpecification } from "vitest/node";

const isFromOutside = ({ moduleId, project }: TestSpecification): boolean =>
  moduleId.startsWith(`${project.config.root}/e2e/`);

/** A fresh clone has no timings, so Vitest goes by size. A short file in `e2e` may take minutes, and would run last and alone. */
export class LongestFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    const sorted = await super.sort(files);
    return [...sorted.filter(isFromOutside), ...sorted.filter((file) => !isFromOutside(file))];
  }
}
