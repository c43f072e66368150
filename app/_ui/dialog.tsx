"use client";
import "./dialog.css";
import { type ReactNode, useEffect, useState } from "react";
import { createPortal } from "react-dom";
import { dropSecondClick } from "@/_lib/glance";

interface DialogProps {
  /** What its button says. */
  opener: ReactNode;
  title: string;
  className?: string | undefined;
  disabled?: boolean;
  /** Rendered only while it is open. */
  children(close: () => void): ReactNode;
}

/** A button that opens a small window over the page. The browser sees to Escape, and gives the focus back. */
export function Dialog({ opener, title, className, disabled, children }: DialogProps): ReactNode {
  const [isOpen, setIsOpen] = useState(false);
  const [dialog, setDialog] = useState<HTMLDialogElement | null>(null);
  useEffect(() => {
    dialog?.showModal();
    dialog?.querySelector<HTMLInputElement>("input:focus")?.select();
  }, [dialog]);
  const close = (): void => dialog?.close();
  return (
    <>
      <button
        type="button"
        className={className}
        disabled={disabled}
        aria-haspopup="dialog"
        onClick={() => setIsOpen(true)}
      >
        {opener}
      </button>
      {/* Its button may stand in a paragraph or a form, where it could not. */}
      {isOpen &&
        createPortal(
          <dialog
            ref={setDialog}
            className="card"
            aria-label={title}
            onClose={() => setIsOpen(false)}
            onClickCapture={dropSecondClick}
          >
            <div className="stack">
              <h2>{title}</h2>
              {children(close)}
              <div>
                <button type="button" onClick={close}>
                  Close
                </button>
              </div>
            </div>
          </dialog>,
          document.body,
        )}
    </>
  );
}
