import { useEffect, useState } from "preact/hooks";
import type { Trouble } from "../transport/transport";
import { named, sentences, type Words, words } from "../words/phrase";

const LONG_MS = 150_000;

/** What is missing at a table on a phone, and what to do about it. */
export function useTroubleText(trouble: Trouble | null | undefined): Words | null {
  const [isLong, setLong] = useState(false);
  useEffect(() => {
    setLong(false);
    const timer = setTimeout(() => setLong(true), LONG_MS);
    return () => clearTimeout(timer);
  }, [trouble?.why]);
  if (!trouble) return null;
  if (trouble.why === "no_broker") return words(trouble.host === null ? "relay.none.host" : "relay.none");
  const name = { name: trouble.host ? named(trouble.host) : words("tag.host") };
  return sentences(words("relay.waiting", name), words(isLong ? "relay.waiting.long" : "relay.waiting.about", name));
}
