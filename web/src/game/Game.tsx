import { useMemo, useRef } from "preact/hooks";
import { Stage } from "../board/Stage";
import { TableBoard } from "../board/TableBoard";
import { isTapped } from "../device/sound";
import { preferences } from "../device/storage";
import { Dock } from "../dock/Dock";
import { Bar } from "../menu/Bar";
import { Invitation } from "../menu/Invitation";
import { useTable } from "../table/client";
import { t } from "../words/phrase";
import { useCues } from "./cues";
import "./game.css";
import { Log } from "../menu/Log";
import { useFocusOnChoice } from "../parts/focus";
import { useDoubleTapGuard } from "../parts/taps";

export function Game() {
  const table = useTable();
  const { state, playback, choice } = table;
  const main = useRef<HTMLElement>(null);
  const step = [
    table.panel,
    playback.secret.value?.id,
    playback.notes.value[0],
    choice.value?.prompt.id,
    choice.value?.draft.value?.word,
  ].join();
  useCues(table);
  useDoubleTapGuard(main, step);
  useFocusOnChoice(main, step);

  // These follow the table by themselves, and Preact skips an element that it has been given before.
  const [board, log] = useMemo(() => [<TableBoard />, <Log />], []);
  const { round } = playback.frame.value;
  const { round_limit } = state.settings.rules;
  const stage = !round ? t("title") : t(round_limit - round < 10 ? "round.of" : "round", { round, limit: round_limit });
  const title = state.practice && !state.lesson ? t("round.practice", { round }) : stage;

  return (
    <div class={`game ${state.me === null ? "screen" : ""} ${table.panel === "result" ? "over" : ""}`}>
      <Bar title={title} />
      <main ref={main}>
        <Stage>{board}</Stage>
        <div class="side">
          {state.me === null && !state.locked && <Invitation bare />}
          {state.me === null && preferences.sound.value && !isTapped.value && (
            <p class="note">{t("screen.tap_for_sound")}</p>
          )}
          {log}
        </div>
        <Dock />
      </main>
    </div>
  );
}
