import { memoised } from "../../remembered.ts";
import { somewhere } from "../../words/lists.ts";
import { foldWords } from "../text.ts";

const BODY = somewhere("university", "body");

/** Whether text names a body (a university, a company, an office) by one of the words for such bodies. */
export const isOrganisation = memoised((text): boolean => BODY.test(foldWords(text)));
