import type { ComponentProps, ReactNode } from "react";

/** A button that looks like a link. It never sends the form around it. */
export function TextButton(button: ComponentProps<"button">): ReactNode {
  return <button type="button" className="link" {...button} />;
}
