import type { InputHTMLAttributes, ReactNode } from "react";

export function Labelled({
  label,
  hint,
  children,
}: {
  label: string;
  hint?: string | undefined;
  children: ReactNode;
}): ReactNode {
  return (
    <label className="labelled grow">
      <span>{label}</span>
      {children}
      {hint && <span className="quiet small">{hint}</span>}
    </label>
  );
}

type InputProps = { label: string; hint?: string } & InputHTMLAttributes<HTMLInputElement>;

export function Input({ label, hint, ...input }: InputProps): ReactNode {
  return (
    <Labelled label={label} hint={hint}>
      <input {...input} />
    </Labelled>
  );
}

export function Check({ label, ...input }: InputProps): ReactNode {
  return (
    <label className="check">
      <input type="checkbox" {...input} />
      {label}
    </label>
  );
}
