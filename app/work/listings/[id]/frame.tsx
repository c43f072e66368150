import { type ReactNode, useEffect, useEffectEvent, useState } from "react";
import { Check } from "@/_ui/forms/labelled";
import { Failure } from "@/_ui/states";
import { type Marks, paint, restyle } from "./paint";
import { phraseAt } from "./places";

interface FrameProps {
  documentId: string;
  /** What `onPage` was last given. */
  page: Document | undefined;
  onPage(page: Document): void;
  marks: Marks;
  /** Some words or a picture were clicked, or text was selected. */
  onPoint(range: Range): void;
}

function clickedIn(page: Document, { target, clientX, clientY }: MouseEvent): Range | undefined {
  const caret = page.caretPositionFromPoint?.(clientX, clientY);
  const element = target as Element;
  if (element.localName === "img" || !element.textContent?.trim()) {
    const range = page.createRange();
    range.selectNode(element);
    return range;
  }
  // The caret goes to the nearest text, however far that is from the click.
  if (caret?.offsetNode.nodeType !== Node.TEXT_NODE || !element.contains(caret.offsetNode)) return undefined;
  const phrase = phraseAt(caret.offsetNode as Text, caret.offset);
  const isUnder = ({ left, right, top, bottom }: DOMRect): boolean =>
    clientX >= left - 8 && clientX <= right + 8 && clientY >= top - 4 && clientY <= bottom + 4;
  return [...phrase.getClientRects()].some(isUnder) ? phrase : undefined;
}

/** The stored page. It runs nothing, so this one marks it and hears its clicks. */
export function Frame({ documentId, page, onPage, marks, onPoint }: FrameProps): ReactNode {
  const [isPlain, setPlain] = useState(false);
  const point = useEffectEvent(onPoint);
  const isShown = page?.contentType === "text/html";
  useEffect(() => (isShown ? restyle(page, isPlain) : undefined), [page, isShown, isPlain]);
  useEffect(() => (isShown ? paint(page, marks) : undefined), [page, isShown, marks]);
  useEffect(() => {
    if (!page) return undefined;
    const pointed = (event: MouseEvent | KeyboardEvent): void => {
      if ("key" in event ? event.key !== "Enter" : event.button !== 0) return;
      const selection = page.getSelection();
      const selected = selection?.isCollapsed === false ? selection.getRangeAt(0).cloneRange() : undefined;
      const range = selected ?? ("key" in event ? undefined : clickedIn(page, event));
      if (!range) return;
      point(range);
      selection?.removeAllRanges();
    };
    const listening = new AbortController();
    for (const type of ["mouseup", "keydown"] as const) page.addEventListener(type, pointed, listening);
    return () => listening.abort();
  }, [page]);
  return (
    <div className="stays stack tight">
      {page && !isShown && <Failure error="The page cannot be shown. Reload this one to try again." />}
      <iframe
        className="saved-page"
        title="The saved page"
        sandbox="allow-same-origin"
        src={`/files/${documentId}/shown`}
        onLoad={({ currentTarget }) => currentTarget.contentDocument && onPage(currentTarget.contentDocument)}
      />
      <div className="row apart small">
        <span className="quiet">It is shown without its scripts, pictures and other files.</span>
        <Check label="Without its styles too" checked={isPlain} onChange={({ target }) => setPlain(target.checked)} />
      </div>
    </div>
  );
}
