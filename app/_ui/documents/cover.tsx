import type { ReactNode } from "react";

/** A document's title page, in a box of fixed shape so that nothing moves when it arrives. */
export function Cover({ id, title }: { id: string | undefined; title?: string | null | undefined }): ReactNode {
  if (id)
    return <img className="cover" src={`/files/${id}/pages/title`} alt="" loading="lazy" width={360} height={480} />;
  return (
    <span className="cover" aria-hidden>
      <span className="clamp" data-title={title} />
    </span>
  );
}
