import { useRef } from "preact/hooks";
import { Board } from "../board/Board";
import { Dock, panelOf } from "../dock/Dock";
import { Invitation } from "../lobby/Invitation";
import { turnNow } from "../sitting/moment";
import { useSitting } from "../sitting/sitting";
import { t } from "../words/phrase";
import { Bar } from "./Bar";
import { useCues } from "./cues";
import "./game.css";
import { useDoubleTapGuard, useFocusRescue } from "./input";
import { Log } from "./Log";

export function Game() {
  const sitting = useSitting();
  const { state, director, choosing } = sitting;
  const main = useRef<HTMLElement>(null);
  const step = [
    panelOf(sitting),
    director.secret.value?.id,
    director.notes.value[0],
    choosing.value?.prompt.id,
    choosing.value?.draft.value?.word,
  ].join();
  useCues(sitting);
  useDoubleTapGuard(main, step);
  useFocusRescue(main, step);

  const { round } = turnNow(sitting);
  const { round_limit } = state.settings.rules;
  const title = !round ? t("title") : t(round_limit - round < 10 ? "round.of" : "round", { round, limit: round_limit });

  const comeBack = sitting.isWarm ? () => sitting.send({ type: "back" }) : undefined;

  return (
    <div class={`game ${state.me === null ? "screen" : ""}`} onPointerUp={comeBack}>
      <Bar title={title} />
      <main ref={main}>
        <div class="stage">
          <Board />
        </div>
        <div class="side">
          {state.me === null && !state.locked && <Invitation bare />}
          <Log />
        </div>
        <Dock />
      </main>
    </div>
  );
}
