import { Button } from "../parts/Button";
import { type Sitting, useSitting } from "../sitting/sitting";
import { Say, t } from "../words/phrase";
import { Answers } from "./Answers";
import { Clock } from "./Clock";
import "./controls.css";
import "./dock.css";
import { HintButton } from "./HintButton";
import { headline } from "./headline";
import { NamingPanel } from "./NamingPanel";
import { Result } from "./Result";
import { Secret } from "./Secret";
import { Turn } from "./Turn";
import { Watching } from "./Watching";

const PANELS = {
  note: Note,
  secret: Secret,
  paused: Paused,
  result: Result,
  watching: Watching,
  look: Look,
  turn: Turn,
  challenge: Answers,
  call: Answers,
  name: NamingPanel,
};

export type Panel = keyof typeof PANELS;

export function panelOf({ state, director, choosing }: Sitting): Panel {
  if (director.secret.value) return "secret";
  if (director.notes.value.length) return "note";
  if (!director.idle.value) return "watching";
  if (state.status === "over") return "result";
  return state.paused ? "paused" : (choosing.value?.prompt.question ?? "watching");
}

/** What is happening, in a line, and whatever the player can do about it. */
export function Dock() {
  const sitting = useSitting();
  const panel = panelOf(sitting);
  const Controls = PANELS[panel];
  const isLesson = sitting.state.lesson !== null && (panel === "note" || sitting.choosing.value !== null);
  return (
    <section
      class={`dock ${sitting.choosing.value ? "asking" : ""} ${isLesson ? "lesson" : ""} ${sitting.choosing.value?.followsHint ? "hinted" : ""}`}
      data-panel={panel}
      aria-label={t("dock")}
    >
      <Clock />
      <p class="headline" aria-live="polite" aria-atomic="true" tabIndex={-1}>
        <Say text={headline(sitting, panel)} />
      </p>
      <div class="controls" key={`${panel} ${sitting.choosing.value?.prompt.id} ${sitting.director.secret.value?.id}`}>
        <Controls />
      </div>
    </section>
  );
}

function Note() {
  return (
    <Button kind="gold" move="next" onClick={useSitting().director.turnPage}>
      {t("note.next")}
    </Button>
  );
}

function Look() {
  return (
    <div class="row">
      <HintButton />
    </div>
  );
}

function Paused() {
  const sitting = useSitting();
  return (
    sitting.isHost && (
      <Button kind="gold" icon="play" onClick={() => sitting.send({ type: "pause", on: false })}>
        {t("pause.off")}
      </Button>
    )
  );
}
