import type { RefObject } from "preact";
import { useEffect } from "preact/hooks";

/** When the focused control is removed or disabled, focus goes to the start of the part that held it. */
export function keepFocusNear(app: HTMLElement): void {
  let path: Element[] = [];
  app.addEventListener("focusin", (event) => {
    path = event.composedPath().filter((target) => target instanceof Element);
  });
  new MutationObserver(() => {
    const [control] = path;
    if (!control || (control.isConnected && !control.matches(":disabled"))) return;
    if (document.activeElement !== document.body && document.activeElement !== control) return;
    const part = path.find((each) => each.isConnected)?.closest<HTMLElement>("li, section, dialog, header") ?? app;
    const [target = part] = ["[autofocus]", ".headline", "h1, h2"].flatMap(
      (selector) => part.querySelector<HTMLElement>(selector) ?? [],
    );
    if (target.tabIndex < 0) target.tabIndex = -1;
    target.focus({ preventScroll: true });
  }).observe(app, { subtree: true, childList: true, attributeFilter: ["disabled"] });
}

/** When `panel` changes, puts focus where the next choice is. It never takes focus from a control that works. */
export function useFocusOnChoice(area: RefObject<HTMLElement | null>, panel: string): void {
  useEffect(() => {
    const target =
      area.current?.querySelector<HTMLElement>(".slot.pickable") ??
      area.current?.querySelector<HTMLElement>(".headline");
    if (document.activeElement?.matches("body, [tabindex='-1']")) target?.focus({ preventScroll: true });
  }, [panel]);
}
