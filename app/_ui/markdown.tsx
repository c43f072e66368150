import type { ReactNode } from "react";
import { htmlOf } from "@/_lib/markdown";

export function Markdown({ text }: { text: string }): ReactNode {
  return text.trim() && <div className="written" dangerouslySetInnerHTML={{ __html: htmlOf(text) }} />;
}
