import { InputError } from "../../input-error.ts";
import { describeProblems, type Problem } from "../../syntax/problem.ts";

/** An ontology that cannot be used, with the line and column of each fault. */
export class OntologyError extends InputError {
  readonly problems: Problem[];

  constructor(source: string, problems: Problem[], name?: string) {
    super("BAD_ONTOLOGY", describeProblems(source, problems, name));
    this.problems = problems;
  }
}
