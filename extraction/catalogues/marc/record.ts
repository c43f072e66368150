import { joinTexts, textsOf } from "../../values/text.ts";
import type { EntryBuilder } from "../entry.ts";

export interface Subfield {
  code: string;
  text: string;
  isTaken?: true;
}

/** A data field. It notes which subfields have been read, so that the rest can be left over. */
export class MarcField {
  readonly tag: string;
  readonly indicators: string;
  readonly subfields: Subfield[];

  constructor(tag: string, indicators: string, subfields: Subfield[]) {
    this.tag = tag;
    this.indicators = indicators;
    this.subfields = subfields.map(({ code, text }) => ({ code, text: text.trim() })).filter(({ text }) => text);
  }

  /** Those with any of some codes, in the field's order. */
  with(codes: string): Subfield[] {
    return this.subfields.filter(({ code }) => code !== "" && codes.includes(code));
  }

  peek(codes: string): string | undefined {
    return this.with(codes)[0]?.text;
  }

  take(codes: string): string | undefined {
    const [first] = this.with(codes);
    if (first) first.isTaken = true;
    return first?.text;
  }

  takeAll(codes: string): string[] {
    const found = this.with(codes);
    for (const subfield of found) subfield.isTaken = true;
    return textsOf(found);
  }

  /** A field that nothing read is left over whole, as "852". Of any other, each subfield is, as "260$a". */
  leaveRest(entry: EntryBuilder, name = this.tag): void {
    // These two only tie fields to each other.
    const said = this.subfields.filter(({ code }) => code !== "6" && code !== "8");
    const rest = said.filter(({ isTaken }) => !isTaken);
    if (rest.length === said.length) entry.leave(name, joinTexts(rest));
    else for (const { code, text } of rest) entry.leave(`${name}$${code}`, text.replace(/(?: [:;/=]|,)$/, ""));
  }
}

export interface MarcRecord {
  leader: string;
  controls: [tag: string, text: string][];
  fields: MarcField[];
}

export const controlOf = ({ controls }: MarcRecord, wanted: string): string | undefined =>
  controls.find(([tag]) => tag === wanted)?.[1];

/** A record while it is being described. */
export interface MarcDescription {
  entry: EntryBuilder;
  leader: string;
  /** Field 008, or "". */
  fixed: string;
  /** Recto wrote it. */
  isOwn: boolean;
  /** In the record's order. */
  fields(...tags: string[]): MarcField[];
  /** A subfield without the punctuation that only leads to the next. */
  plain(text: string | undefined): string;
}
