import { memo } from "preact/compat";
import { useMemo } from "preact/hooks";
import type { Scene } from "../protocol";
import { useSitting } from "../sitting/sitting";
import type { Narrator } from "../words/narration";
import { Say, t } from "../words/phrase";
import "./log.css";

/** The newest turn comes first, so that the log needs no scrolling to be of use. */
export function Log() {
  const sitting = useSitting();
  const { state, director } = sitting;
  const narrator = useMemo(() => sitting.narrator, [state.games, state.seat]);
  const turns: Scene[][] = [];
  for (const scene of director.log.value) {
    if (scene.type === "turn" || !turns.length) turns.unshift([]);
    turns[0]?.push(scene);
  }
  return (
    <div class="log">
      <ol>
        {turns.map((scenes) => (
          <li key={scenes[0]?.id}>
            {scenes.map((scene) => (
              <Line key={scene.id} scene={scene} narrator={narrator} />
            ))}
          </li>
        ))}
      </ol>
      {state.terms.memory === "table" && <p class="note">{t("memory.table.about")}</p>}
    </div>
  );
}

const Line = memo(({ scene, narrator }: { scene: Scene; narrator: Narrator }) => (
  <p class={scene.type}>
    <Say text={narrator.scene(scene)} />
  </p>
));
