"use client";
import { debounce } from "es-toolkit";
import { useRouter, useSearchParams } from "next/navigation";
import {
  type FormEvent,
  type ReactNode,
  useEffect,
  useEffectEvent,
  useMemo,
  useRef,
  useState,
  useTransition,
} from "react";
import { changed } from "../state";

const TYPING_MS = 120;
/** Whoever stops for this long has been reading the results, and may want to come back to them. */
const READING_MS = 2500;

/** A run of typing, which is one step of the browser's history. */
interface TypingRun {
  /** The address's parameters before it. */
  from: string;
  lastKeyAt: number;
}

/** Searches while one types. Whenever nothing typed is on its way, it shows the query of the address. */
export function QueryBox(): ReactNode {
  const router = useRouter();
  const parameters = useSearchParams();
  const query = parameters.get("q") ?? "";
  const [typed, setTyped] = useState<string>();
  const [isSearching, startSearching] = useTransition();
  const input = useRef<HTMLInputElement>(null);
  const run = useRef<TypingRun>(undefined);
  const waiting = useMemo(() => debounce((work: () => void) => work(), TYPING_MS), []);

  function search(text: string): void {
    waiting.cancel();
    // A search that the next key overtakes never enters the history, so only the address tells whether this run has a step.
    const hasStep = run.current !== undefined && run.current.from !== location.search;
    const navigate = hasStep ? router.replace : router.push;
    startSearching(() => {
      navigate(changed(new URLSearchParams(location.search), { q: text }), { scroll: false });
      setTyped((latest) => (latest === text ? undefined : latest));
    });
  }

  function type(text: string, time: number): void {
    const goesOn = run.current && time - run.current.lastKeyAt < READING_MS ? run.current : undefined;
    run.current = { from: goesOn?.from ?? location.search, lastKeyAt: time };
    waiting(() => search(text));
    setTyped(text);
  }

  /** What waits goes at once, or it would overtake the link that is being clicked. */
  function endRun(): void {
    waiting.flush();
    run.current = undefined;
  }

  function endRunIfReplaced({ currentTarget: box }: FormEvent<HTMLInputElement>): void {
    if (box.selectionStart === 0 && box.selectionEnd === box.value.length) run.current = undefined;
  }

  function submit(event: FormEvent): void {
    event.preventDefault();
    search(typed ?? query);
    run.current = undefined;
  }

  const searchWhatCameBeforeTheScript = useEffectEvent(() => {
    if (input.current && input.current.value !== input.current.defaultValue) type(input.current.value, 0);
  });
  useEffect(() => {
    function forget(): void {
      waiting.cancel();
      run.current = undefined;
      setTyped(undefined);
    }
    searchWhatCameBeforeTheScript();
    addEventListener("popstate", forget);
    return () => {
      waiting.cancel();
      removeEventListener("popstate", forget);
    };
  }, [waiting]);

  return (
    <search aria-busy={isSearching}>
      <form className="search-box" action="/search" onSubmit={submit}>
        <input
          ref={input}
          type="search"
          name="q"
          aria-label="Search"
          placeholder="Words, a name, a report number…"
          autoComplete="off"
          value={typed ?? query}
          onBeforeInput={endRunIfReplaced}
          onChange={({ target, timeStamp }) => type(target.value, timeStamp)}
          onBlur={endRun}
        />
        {/* Without scripts, the form itself carries the rest of the search. */}
        {[...parameters]
          .filter(([name]) => name !== "q" && name !== "page")
          .map(([name, value], at) => (
            <input key={at} type="hidden" name={name} value={value} />
          ))}
      </form>
    </search>
  );
}
