import { useRouter, useSearchParams } from "next/navigation";
import { type FormEvent, type ReactNode, useEffect, useRef } from "react";
import { changed } from "../state";
import { submitted } from "../submitted";

const NUMBER = String.raw`-?\d+(\.\d+)?`;

interface RangeFormProps {
  facet: string;
  label: string;
  min: number | string;
  max: number | string;
}

export function RangeForm({ facet, label, min, max }: RangeFormProps): ReactNode {
  const router = useRouter();
  const parameters = useSearchParams();
  const form = useRef<HTMLFormElement>(null);
  const [from = "", to = from] = parameters.get(facet)?.split("..") ?? [];
  // A new key would do this too, but would lose the focus.
  useEffect(() => form.current?.reset(), [from, to]);
  function apply(event: FormEvent<HTMLFormElement>): void {
    const value = submitted(event);
    const range = value("min") || value("max") ? `${value("min")}..${value("max")}` : null;
    router.push(changed(parameters, { [facet]: range }), { scroll: false });
  }
  return (
    <form ref={form} className="range" onSubmit={apply}>
      <input
        name="min"
        inputMode="decimal"
        pattern={NUMBER}
        aria-label={`${label} from`}
        placeholder={String(min)}
        defaultValue={from}
      />
      <input
        name="max"
        inputMode="decimal"
        pattern={NUMBER}
        aria-label={`${label} to`}
        placeholder={String(max)}
        defaultValue={to}
      />
      <button className="small" aria-label={`Apply the range of ${label}`}>
        Go
      </button>
    </form>
  );
}
