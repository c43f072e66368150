"use client";
import type { ReactNode } from "react";

export default function Failed(): ReactNode {
  return (
    <div className="empty">
      <h1>This page could not be shown</h1>
      <p>Nothing was lost. If it happens again, the library’s log has the cause.</p>
      <button onClick={() => location.reload()}>Try again</button>
    </div>
  );
}
