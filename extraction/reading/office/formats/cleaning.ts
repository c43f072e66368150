import { localName } from "../../../catalogues/xml/tree.ts";
import type { XmlElement } from "../xml.ts";

/** Whether a field of Word's gives a page number. Any other keeps the text that was saved, and is never worked out again. */
export const isPageField = (instruction: string): boolean =>
  /^\s*(?:PAGE|NUMPAGES|SECTIONPAGES)(?:\s+\\\*\s*\w+)*\s*$/i.test(instruction);

/** Takes away an element's addresses, but for those within itself or that `isWithin` knows. */
export function dropAddresses({ attributes }: XmlElement, isWithin: (address: string) => boolean = () => false): void {
  for (const [key, address] of Object.entries(attributes)) {
    const isAddress = !key.startsWith("xmlns") && ["href", "src", "base"].includes(localName(key));
    if (isAddress && !/^(?:#|data:image\/(?:png|jpeg);)/.test(address) && !isWithin(address)) delete attributes[key];
  }
}
