import { useState } from "preact/hooks";
import { stored } from "../device/storage";
import { CourtFace } from "../parts/Art";
import { Button } from "../parts/Button";
import { Icon } from "../parts/Icon";
import { Sheet } from "../parts/Sheet";
import { type BotName, type Courtier, PLAYERS } from "../protocol";
import { against, usePlayAlone } from "../table/alone";
import { number, t } from "../words/phrase";
import "./quick-game.css";

/** For each difficulty, who takes the seats, as far as there are any. */
const OPPONENTS = {
  easy: ["braggart", "cook", "guard", "poet", "jester"],
  medium: ["poet", "jester", "merchant", "guard", "astronomer"],
  hard: ["astronomer", "hard", "hard", "hard", "hard"],
  master: ["master", "hard", "hard", "hard", "hard"],
} satisfies Record<string, [Courtier, ...BotName[]]>;

type Difficulty = keyof typeof OPPONENTS;

const SIZES = Array.from({ length: PLAYERS.most - PLAYERS.least + 1 }, (_, more) => PLAYERS.least + more);
const usual = stored<{ difficulty: Difficulty; players: number }>("quickGame", { difficulty: "easy", players: 4 });

/** "Play against bots", and beside it the choice of difficulty and size, which is remembered. */
export function QuickGame() {
  const playAlone = usePlayAlone();
  const [isChoosing, setChoosing] = useState(false);
  function play(chosen = usual.value) {
    usual.value = chosen;
    playAlone(against(OPPONENTS[chosen.difficulty].slice(0, chosen.players - 1)));
  }
  return (
    <div class="quick-game">
      <Button kind="gold" icon="play" onClick={() => play()}>
        {t("home.bots")}
      </Button>
      <button type="button" class="button plain" onClick={() => setChoosing(true)}>
        <Icon name="sliders" />
        <span class="unseen">{t("quick.choose")} </span>
        <small>{t(`level.${usual.value.difficulty}`)}</small>
      </button>
      {isChoosing && (
        <Sheet title={t("home.bots")} onClose={() => setChoosing(false)}>
          <p>{t("quick.about")}</p>
          {(Object.keys(OPPONENTS) as Difficulty[]).map((difficulty) => (
            <div key={difficulty} class="difficulty">
              <CourtFace courtier={OPPONENTS[difficulty][0]} />
              <b>{t(`level.${difficulty}`)}</b>
              {SIZES.map((players) => (
                <button
                  key={players}
                  type="button"
                  class={`button ${difficulty === usual.value.difficulty && players === usual.value.players ? "gold" : "plain"}`}
                  aria-label={t("quick.play", { difficulty: t(`level.${difficulty}`), players })}
                  onClick={() => play({ difficulty, players })}
                >
                  {number(players)}
                </button>
              ))}
            </div>
          ))}
          <p class="note">{t("quick.others")}</p>
        </Sheet>
      )}
    </div>
  );
}
