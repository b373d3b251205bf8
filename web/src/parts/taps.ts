import type { RefObject } from "preact";
import { useLayoutEffect } from "preact/hooks";

const IGNORED_MS = 300;

/** Returns a function that ends it early. */
function ignoreTaps(area: HTMLElement): () => void {
  const swallow = (event: Event) => event.stopPropagation();
  const listen = () => {
    clearTimeout(timer);
    area.classList.remove("ignores-taps");
    area.removeEventListener("click", swallow, true);
  };
  area.classList.add("ignores-taps");
  area.addEventListener("click", swallow, true);
  const timer = setTimeout(listen, IGNORED_MS);
  return listen;
}

/** Ignores taps for a moment after `panel` changes, so that a double tap cannot answer the next question. */
export function useDoubleTapGuard(area: RefObject<HTMLElement | null>, panel: string): void {
  useLayoutEffect(() => (area.current ? ignoreTaps(area.current) : undefined), [panel]);
}

/** A tap's handler, for which a double tap counts once, wherever its second half lands. */
export const once = (act: () => unknown) => () => {
  ignoreTaps(document.body);
  act();
};
