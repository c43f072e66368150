import { graphql } from "@/_lib/api";
import { askForPage } from "@/_lib/server";

const SENDS_MAIL = graphql(`
  query SendsMail {
    library {
      sendsMail
    }
  }
`);

export const sendsMail = async (): Promise<boolean> => (await askForPage(SENDS_MAIL)).library.sendsMail;
