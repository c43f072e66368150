import { uniq } from "es-toolkit";
import type { ReactNode } from "react";
import { useFields } from "@/_lib/use-fields";
import { TextButton } from "@/_ui/text-button";
import type { Offered } from "../values/typed";

interface OfferProps {
  name: string;
  offered: Offered;
  /** Its key works while its field is the active one. */
  isActive: boolean;
  /** Turns to its place on the page. */
  onShow(): void;
  onTake(): void;
}

/** Values that were read for an empty field, and that stay unpublished unless a person takes them. */
export function Offer({ name, offered, isActive, onShow, onTake }: OfferProps): ReactNode {
  const fields = useFields();
  const doubts = uniq(offered.flatMap((value) => value.doubts));
  const page = offered[0]?.page;
  return (
    <div className="offer stack tight small">
      <p className="clamp">{offered.map(({ text }) => fields.shown(name, text)).join("; ")}</p>
      <p className="quiet">Offered, and not published. {doubts.join(" ")}</p>
      <p className="row">
        <button type="button" className="small" tabIndex={-1} onClick={onTake}>
          Take it<span className="unseen"> for {fields.of(name).label}</span> {isActive && <kbd>Alt 1</kbd>}
        </button>
        {page && (
          <TextButton tabIndex={-1} onClick={onShow}>
            Show it on page {page}
          </TextButton>
        )}
      </p>
    </div>
  );
}
