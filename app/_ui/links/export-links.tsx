import type { ReactNode } from "react";

const FORMATS = {
  bibtex: "BibTeX",
  ris: "RIS",
  csl: "CSL-JSON",
  xlsx: "Excel",
  csv: "CSV",
  jsonl: "JSON Lines",
  mods: "MODS",
  marcxml: "MARCXML",
};

export function ExportLinks({ label, parameters }: { label: string; parameters: URLSearchParams }): ReactNode {
  return (
    <p className="row small">
      <span className="quiet">{label}</span>
      {Object.entries(FORMATS).map(([format, name]) => (
        <a key={format} href={`/export/${format}?${parameters}`} rel="nofollow">
          {name}
        </a>
      ))}
    </p>
  );
}
