import { useMemo } from "preact/hooks";
import type { Scene } from "../protocol";
import { useTable } from "../table/client";
import { byTurn } from "../table/scenes";
import { language } from "../words/language";
import type { Narrator } from "../words/narration";
import { Say, t } from "../words/phrase";
import "./log.css";

export function Log() {
  const table = useTable();
  const { state, playback } = table;
  const narrator = useMemo(() => table.narrator, [state.games, state.seat, language.value]);
  const turns = byTurn(playback.log.value);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: The keyboard must be able to scroll it.
    <section class="log" aria-label={t("log.label")} tabIndex={0}>
      <div>
        {state.terms.memory === "table" && <p class="note">{t("memory.table.about")}</p>}
        <ol>
          {turns.map((scenes) => (
            <li key={scenes[0]?.id}>
              {scenes.map((scene) => (
                <Line key={scene.id} scene={scene} narrator={narrator} />
              ))}
            </li>
          ))}
        </ol>
      </div>
    </section>
  );
}

/** It reads a signal, the phrases, so Preact draws it again only when that or a prop has changed. */
const Line = ({ scene, narrator }: { scene: Scene; narrator: Narrator }) => (
  <p class={scene.type}>
    <Say text={narrator.scene(scene)} />
  </p>
);
