import type { RefObject } from "preact";
import { useEffect, useLayoutEffect } from "preact/hooks";

const DEAF_MS = 300;

/** Ignores taps for a moment after `panel` changes, so that a double tap cannot answer the next question. */
export function useDoubleTapGuard(area: RefObject<HTMLElement | null>, panel: string): void {
  useLayoutEffect(() => {
    const element = area.current;
    if (!element) return;
    const swallow = (event: Event) => event.stopPropagation();
    const listen = () => {
      element.classList.remove("deaf");
      element.removeEventListener("click", swallow, true);
    };
    element.classList.add("deaf");
    element.addEventListener("click", swallow, true);
    const timer = setTimeout(listen, DEAF_MS);
    return () => {
      clearTimeout(timer);
      listen();
    };
  }, [panel]);
}

/** When the focused button has gone with its panel, puts focus where the next choice is. It never takes focus away. */
export function useFocusRescue(area: RefObject<HTMLElement | null>, panel: string): void {
  useEffect(() => {
    const target =
      area.current?.querySelector<HTMLElement>(".slot.pickable") ??
      area.current?.querySelector<HTMLElement>(".headline");
    const focused = document.activeElement;
    if (focused === document.body || focused?.matches(".headline, .slot[aria-disabled=true]"))
      target?.focus({ preventScroll: true });
  }, [panel]);
}
