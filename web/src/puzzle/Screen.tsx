import type { ComponentChildren, RenderableProps } from "preact";
import { useRef } from "preact/hooks";
import { Stage } from "../board/Stage";
import { go } from "../device/route";
import { useFocusOnChoice } from "../parts/focus";
import { usePageTitle } from "../parts/hooks";
import { IconButton } from "../parts/Icon";
import { useDoubleTapGuard } from "../parts/taps";
import { Say, t, type Words } from "../words/phrase";
import "./puzzle.css";

/** What stays the same from one screen of a page to the next. */
export interface Surround {
  title: string;
  /** The top bar's buttons. */
  tools: ComponentChildren;
  /** What a wide screen shows above the dock. */
  side?: ComponentChildren;
}

interface Props extends Surround {
  board: ComponentChildren;
  panel: string;
  /** It changes when a panel's controls do. */
  step?: unknown;
  isAsking?: boolean;
  headline: Words;
}

/** A game's layout, with no menu. The children are the dock's controls. */
export function Screen(props: RenderableProps<Props>) {
  const { title, tools, side, board, panel, step, isAsking, headline, children } = props;
  const main = useRef<HTMLElement>(null);
  const key = `${panel} ${step}`;
  useDoubleTapGuard(main, key);
  useFocusOnChoice(main, key);
  usePageTitle(title);
  return (
    <div class={`game puzzle ${side ? "" : "no-side"}`}>
      <header class="bar">
        <IconButton name="close" label={t("menu.home")} onClick={() => go("")} />
        <h1>{title}</h1>
        {tools}
      </header>
      <main ref={main}>
        <Stage>{board}</Stage>
        {side && <div class="side">{side}</div>}
        <section class={`dock ${isAsking ? "asking" : ""}`} data-panel={panel} aria-label={t("dock")}>
          <p class="headline" aria-live="polite" aria-atomic="true" tabIndex={-1}>
            <Say text={headline} />
          </p>
          {children}
        </section>
      </main>
    </div>
  );
}
