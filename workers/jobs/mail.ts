import { deliverMail } from "../../server/library/mail/deliver.ts";
import type { Worker } from "../worker.ts";

export const mail: Worker<"mail"> = {
  name: "mail",
  // Waiting for a mail server must not keep background work from starting.
  givesWay: true,
  work: (_jobs, { library, signal }) => deliverMail(library, signal),
};
