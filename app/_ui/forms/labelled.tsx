import type { ComponentProps, ReactNode } from "react";

interface Labelling {
  label: string;
  hint?: string;
}

export function Labelled({ label, hint, children }: Labelling & { children: ReactNode }): ReactNode {
  return (
    <label className="labelled grow">
      <span>{label}</span>
      {children}
      {hint && <span className="quiet small">{hint}</span>}
    </label>
  );
}

export function Input({ label, hint, ...input }: Labelling & ComponentProps<"input">): ReactNode {
  return (
    <Labelled label={label} hint={hint}>
      <input {...input} />
    </Labelled>
  );
}

export function TextArea({ label, hint, ...area }: Labelling & ComponentProps<"textarea">): ReactNode {
  return (
    <Labelled label={label} hint={hint}>
      <textarea {...area} />
    </Labelled>
  );
}

export function Select({ label, hint, ...select }: Labelling & ComponentProps<"select">): ReactNode {
  return (
    <Labelled label={label} hint={hint}>
      <select {...select} />
    </Labelled>
  );
}

export function Options({ of }: { of: [value: string | number, label: string][] | undefined }): ReactNode {
  return of?.map(([value, label]) => (
    <option key={value} value={value}>
      {label}
    </option>
  ));
}

export function Check({ label, ...input }: { label: ReactNode } & ComponentProps<"input">): ReactNode {
  return (
    <label className="check">
      <input type="checkbox" {...input} />
      {label}
    </label>
  );
}
